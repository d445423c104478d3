// Everything that runs a player goes through a SeatAgent: the turn loop, hints and reviews, and
// `arbiter join`.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "agents/player.hpp"
#include "game/game.hpp"
#include "play/agent_pool.hpp"

namespace arbiter {

// A player in one seat of one game. Its agent starts when it is first needed, so that its start-up
// takes no time from another seat's turn.
class SeatAgent {
 public:
  // With a pool, the agent comes from it, and `finish` returns it there.
  SeatAgent(PlayerHandle player, SeatAssignment assignment, AgentPool* pool = nullptr)
      : player_(std::move(player)), assignment_(std::move(assignment)), pool_(pool) {}

  // Starts the agent unless it has started. Returns the player's fault if it failed to.
  const std::optional<Fault>& start(Waiter& waiter);

  // After an exception the agent is gone, and the next call starts another.
  Answer answer(const Question& question, Waiter& waiter);

  // Throws an Error if the player fails, or does not analyse.
  std::vector<MoveScore> analyze(const Question& question, Waiter& waiter);

  [[nodiscard]] int pid() const { return agent_ ? agent_->pid() : 0; }

  // Lets the agent go, and returns what the player printed.
  std::string finish(std::span<const std::string> history);

  // The lines of that text that the player printed in one turn, counted from 0.
  struct TurnLog {
    int move_index;
    std::int64_t begin;
    std::int64_t end;
  };

  // Ask after `finish`. A turn in which it printed nothing has none.
  [[nodiscard]] const std::vector<TurnLog>& turn_logs() const { return turn_logs_; }

 private:
  void collect_log(Agent& agent);

  PlayerHandle player_;
  SeatAssignment assignment_;
  AgentPool* pool_;
  std::unique_ptr<Agent> agent_;
  std::optional<Fault> start_fault_;
  std::string log_;  // of the agents that are gone
  std::vector<TurnLog> turn_logs_;
  std::size_t collected_ = 0;  // the later ones still count the lines of `agent_`
};

SeatAssignment assignment_of(const Game& game, Seat seat);

// An agent caps its own log, but a game that is often suspended has many agents.
inline constexpr std::size_t max_seat_log = 1 << 20;

}  // namespace arbiter
