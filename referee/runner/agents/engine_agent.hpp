// Seats for Othello engines that speak GTP or NBoard.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/reversi/board.hpp>

#include "agents/engine_command.hpp"
#include "agents/line_process.hpp"
#include "agents/player.hpp"
#include "game/player_spec.hpp"
#include "sandbox/player_limits.hpp"

namespace arbiter {

struct EngineSettings {
  LineProcess::Launch launch;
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
  [[nodiscard]] std::int64_t lines_printed() const final { return log_.lines(); }
  std::int64_t end_log_line() final { return log_.end_line(); }

 protected:
  // For a process that is new, and for each game.
  virtual std::optional<Fault> greet(Waiter& waiter) = 0;
  virtual std::optional<Fault> begin_game(Waiter& waiter) = 0;
  virtual Answer choose(const Question& question, Waiter& waiter) = 0;

  // Only the three functions above may use it.
  LineProcess& process() { return *process_; }
  void add_to_log(std::string_view line);
  PlayerLog& log() { return log_; }

  [[nodiscard]] Duration startup() const { return settings_.limits.startup; }
  [[nodiscard]] const SeatAssignment& assignment() const { return assignment_; }

  [[nodiscard]] const reversi::Board& start_board() const { return start_board_; }

  // Turns alternate in Othello, since a pass is a move.
  [[nodiscard]] bool is_blacks(std::size_t move_index) const;

 private:
  EngineSettings settings_;
  SeatAssignment assignment_;
  reversi::Board start_board_;
  PlayerLog log_;
  std::optional<LineProcess> process_;  // none after a fault
};

// How many more moves the side to move will make, if nobody passes.
int own_moves_left(const Question& question);

// The time for this move: its limit or, if that is less, its even share of the bank times
// `shares`, and the increment. The question must have a clock.
Duration time_for_move(const Question& question, int shares = 1);

// That time, less enough for an engine to notice an interruption and answer.
Duration time_until_interruption(const Question& question, int shares = 1);

// Each reads its own options, and throws Error::Invalid for a bad one.
AgentMaker gtp_agents(const EngineSettings& settings, Options& options);
AgentMaker nboard_agents(const EngineSettings& settings, Options& options);

// Whether it names a command, as gtp, nboard and program do.
bool is_engine(const PlayerSpec& spec);

// Runs the engine once, and throws an Error unless it speaks its protocol.
PlayerHandle engine_player(PlayerSpec spec, const SeatAssignment& assignment,
                           const PlayerLimits& limits, bool trusted);

}  // namespace arbiter
