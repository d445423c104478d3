// The words of GGF, the Generic Game Format: (;GM[Othello]PB[Ada]...B[F5//1.5]W[D6];)
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace arbiter::formats::ggf {

using Names = std::pair<std::string_view, std::string_view>;  // a property and its tag

// EV, RO, EN and RS are not in GGF's own list, which has no place for what they hold.
inline constexpr std::array<Names, 9> text_properties{{
    {"EV", "Event"},
    {"PC", "Site"},
    {"RO", "Round"},
    {"PB", "Black"},
    {"PW", "White"},
    {"RB", "BlackElo"},
    {"RW", "WhiteElo"},
    {"EN", "Termination"},
    {"RS", "Reason"},
}};
inline constexpr std::array<Names, 3> clock_properties{
    {{"TI", "TimeControl"}, {"TB", "BlackTimeControl"}, {"TW", "WhiteTimeControl"}}};

inline constexpr std::string_view start_board =
    "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- --------";
inline constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

}  // namespace arbiter::formats::ggf
