// Seats for Othello engines that speak GTP or NBoard.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/engine_process.hpp"
#include "agents/player.hpp"
#include "game/player_spec.hpp"
#include "sandbox/player_limits.hpp"

namespace arbiter {

struct EngineSettings {
  std::vector<std::string> command;
  PlayerLimits limits;
};

// What the protocols share. Only the search for a move is on the clock: telling the engine of the
// game and of the opponent's moves has the start-up budget.
class EngineAgent : public Agent {
 public:
  explicit EngineAgent(EngineSettings settings);

  std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) final;
  Answer answer(const Question& question, Waiter& waiter) final;
  bool finish(std::span<const std::string> /*history*/) final { return process_.has_value(); }
  std::string take_log() final { return log_.take(); }

 protected:
  // For a process that is new, and for each game.
  virtual std::optional<Fault> greet(Waiter& waiter) = 0;
  virtual std::optional<Fault> begin_game(Waiter& waiter) = 0;
  virtual Answer choose(const Question& question, Waiter& waiter) = 0;

  Answer converse(std::string_view lines, std::optional<Duration> allowance, Waiter& waiter,
                  const EngineProcess::Listener& listener);
  void note(std::string_view line);

  [[nodiscard]] Duration startup() const { return settings_.limits.startup; }
  [[nodiscard]] const SeatAssignment& assignment() const { return assignment_; }

  // Turns alternate in Reversi, since a pass is a move.
  [[nodiscard]] bool is_blacks(std::size_t move_index) const;

 private:
  EngineSettings settings_;
  SeatAssignment assignment_;
  PlayerLog log_;
  std::optional<EngineProcess> process_;  // none after a fault
};

// Each reads its own options, and throws Error::Invalid for a bad one.
AgentMaker gtp_agents(const EngineSettings& settings, Options& options,
                      const SeatAssignment& assignment);
AgentMaker nboard_agents(const EngineSettings& settings, Options& options,
                         const SeatAssignment& assignment);

bool is_engine(const PlayerSpec& spec);

// Runs the engine once, and throws an Error unless it speaks its protocol.
PlayerHandle engine_player(PlayerSpec spec, const SeatAssignment& assignment,
                           const PlayerLimits& limits);

}  // namespace arbiter
