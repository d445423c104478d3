#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/player.hpp>
#include <arbiter/rules.hpp>

#include "game/turn.hpp"
#include "sandbox/waiter.hpp"

namespace arbiter {

struct SeatAssignment {
  const Rules* rules = nullptr;
  OptionMap options;  // the game's, defaults included
  Seat seat;
  v1::TimeControl clock;
};

// A running player that answers the turns of one seat, on the game's thread. What the player does
// wrong comes back as a Fault. An Error that is thrown is the referee's own failure, and voids the
// game. Destroying an agent ends its processes, whatever they are doing.
class Agent {
 public:
  Agent() = default;
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  virtual ~Agent() = default;

  // Gets ready for a game, within the start-up budget. The game may be under way already.
  virtual std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) = 0;

  // Returns by the time the allowance is used up, with a timeout if there is no move.
  virtual Answer answer(const Question& question, Waiter& waiter) = 0;

  // A score for every legal move. Throws Error::Refused if the player gives none.
  virtual std::vector<MoveScore> analyze(const Question& /*question*/, Waiter& /*waiter*/) {
    throw Error(Error::Refused, "this player does not analyse");
  }

  // Tells of the game's end, without blocking. True if `start` may be called for another game.
  virtual bool finish(std::span<const std::string> history) = 0;

  // What the player printed since the last call, as printable lines, up to the cap for a game.
  virtual std::string take_log() = 0;

  // How many whole lines the player has printed since the log was last taken. The count includes
  // those that the cap leaves out.
  [[nodiscard]] virtual std::int64_t lines_printed() const { return 0; }

  // The same, after ending the line that the player is printing, if any.
  virtual std::int64_t end_log_line() { return 0; }

  // Its process, or 0 if it has none here.
  [[nodiscard]] virtual int pid() const { return 0; }
};

}  // namespace arbiter
