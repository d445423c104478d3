// The text of the line protocol, which docs/protocol.md defines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "agents/agent.hpp"

namespace arbiter {

inline constexpr std::string_view hello_line = "hello 1\n";

// From `game` to `start`. Throws Error::Invalid for an option that does not fit on a line.
std::string game_lines(const SeatAssignment& assignment, const OptionMap& player_options);

// From `history` to `go`, for a program that has the first `kept` moves already.
std::string turn_lines(const Question& question, std::size_t kept);

std::string time_line(Duration used);

// One line of a program's output, which may be anything.
struct ProgramLine {
  enum Kind { Log, Plays, Ready, Move, Best, Report, Time, Fault };

  Kind kind = Log;
  std::string_view text;  // what follows the command, or a whole line for the log

  static ProgramLine parse(std::string_view line);
};

}  // namespace arbiter
