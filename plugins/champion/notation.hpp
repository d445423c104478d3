#pragma once

#include <string>
#include <string_view>

#include <arbiter/reversi/board.hpp>

#include "champion/board.hpp"

namespace arbiter::champion {

// A square such as "f5", or `no_square` for "pass" or "pa".
int parse_move(std::string_view text);

inline std::string move_name(int square) {
  return square == no_square ? std::string(reversi::pass_text) : to_string(reversi::Square{square});
}

constexpr double in_discs(Score score) { return static_cast<double>(score) / disc; }

}  // namespace arbiter::champion
