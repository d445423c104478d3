// What a player says of its own move: its text, and how much of it is kept.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/seat.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter {

inline constexpr int max_report_figures = 8;  // beside depth, nodes and score
inline constexpr std::size_t max_figure_name = 24;
inline constexpr int max_report_line_moves = 32;
inline constexpr std::size_t max_report_line_bytes = 256;
inline constexpr std::size_t max_seat_report_bytes = std::size_t{256} * 1024;  // in one game

// Sets "depth", "nodes", "score" or a figure of the player's own. In a name, each character but a
// letter, a digit, `_`, `.` and `-` becomes `_`. A value that is not finite, a depth or a count of
// nodes that cannot be one, and a figure beyond the limit are dropped.
void set_figure(v1::MoveReport& report, std::string_view name, double value);

// Adds to `report` what the text says, as in "depth=6 score=-1.5 hits=0.3 line f5 d6". Returns
// false if a word before `line` is not NAME=NUMBER; the other words still count. Text that says
// nothing makes no report.
bool read_report(std::string_view text, std::optional<v1::MoveReport>& report);

// The text that read_report reads back.
std::string report_text(const v1::MoveReport& report);

// Cuts a report from anywhere down to the limits, and to text that is safe to show.
void limit_report(v1::MoveReport& report);

// The same for each move of a record from outside, and for the limit on a seat's reports.
void limit_reports(v1::GameRecord& record);

// Removes the reports of a record or a view, and its moves' places in the logs, but for those of
// the seat `kept`.
template <typename Game>
void clear_reports(Game& game, Viewer kept = spectator) {
  const auto clear = [&](auto& moves) {
    for (v1::MoveRecord& move : moves) {
      if (kept == Seat{move.seat()}) continue;
      move.clear_report();
      move.clear_log_begin();
      move.clear_log_end();
    }
  };
  clear(*game.mutable_moves());
  if constexpr (requires { game.undone(); }) clear(*game.mutable_undone());
}

// What the player printed during the move, as far as the record has it.
std::span<const std::string_view> log_of(const v1::MoveRecord& move,
                                         std::span<const std::string_view> seat_log);

// The lines of a log, empty ones included.
std::vector<std::string_view> log_lines(std::string_view log);

// Removes the seats' logs, and each move's place in them.
void clear_logs(v1::GameRecord& record);

}  // namespace arbiter
