// What a game asks of a seat, and what comes back.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/duration.hpp>
#include <arbiter/v1/record.pb.h>

namespace arbiter {

struct Budget {
  std::optional<Duration> bank;
  Duration increment{};
  std::optional<Duration> move_limit;

  // The most that this move may be charged. Empty if there is no clock.
  [[nodiscard]] std::optional<Duration> allowance() const {
    if (bank && move_limit) return std::min(*bank, *move_limit);
    return bank ? bank : move_limit;
  }
};

struct Question {
  std::string view;
  std::span<const std::string> history;  // as this seat saw it; valid until the game changes
  std::vector<std::string> legal_moves;
  Budget budget;
  std::uint64_t seed = 0;
};

// The fields of the same names in v1::MoveRecord.
struct Timing {
  Duration charged{};
  Duration wall{};
  Duration cpu{};
  Duration delay{};
};

// Something that forfeits the game.
struct Fault {
  v1::Ending ending = v1::ENDING_CRASH;
  std::string reason;       // follows the player's name: "was killed by SIGSEGV"
  std::string backtrace{};  // as in v1::FaultReport
  // The lines of moves, each from the game's start, on which it says that the rules went wrong.
  std::vector<std::vector<std::string>> searches{};
};

struct Answer {
  std::string move;  // any bytes that the player sent: the game judges them
  Timing timing{};
  bool at_deadline = false;  // the best move so far, taken when the limit for the move passed
  std::optional<Fault> fault{};
  std::optional<v1::MoveReport> report{};
};

}  // namespace arbiter
