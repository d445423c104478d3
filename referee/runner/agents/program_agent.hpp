#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent.hpp"
#include "agents/line_process.hpp"
#include "agents/program_lines.hpp"

namespace arbiter {

struct ProgramSettings {
  LineProcess::Launch launch;
  PlayerLimits limits;
  OptionMap options{};
  bool reusable = true;
  // For a runtime with threads of its own. On busy cores they can run, and be charged, while the
  // bot's thread waits to give its answer. So it may pass the limit for a move by as long as it has
  // waited for a core in that turn, up to this.
  Duration grace{};
};

// Whether a fault is the SDKs' answer to a bad option, which is no fault of the program's author.
inline bool refuses_options(const Fault& fault) {
  return fault.reason.starts_with("refused its options");
}

// A program that speaks the line protocol.
class ProgramAgent final : public Agent {
 public:
  explicit ProgramAgent(ProgramSettings settings);

  std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) override;
  Answer answer(const Question& question, Waiter& waiter) override;
  bool finish(std::span<const std::string> history) override;
  std::string take_log() override;
  [[nodiscard]] std::int64_t lines_printed() const override { return log_.lines(); }
  std::int64_t end_log_line() override { return log_.end_line(); }

  // Starts the process unless it is running, and so learns its games. `start` begins with this.
  std::optional<Fault> greet(Waiter& waiter);
  [[nodiscard]] const std::vector<std::string>& games() const { return games_; }

 private:
  std::optional<Fault> begin_game(Waiter& waiter);

  // Sends the lines, and waits for one of the kind `wanted`, whose text is the answer's move. A
  // fault ends the process. `budget` is for a turn.
  Answer ask(std::string lines, ProgramLine::Kind wanted, std::optional<Duration> allowance,
             Waiter& waiter, const Budget* budget = nullptr);

  void take_remark(const ProgramLine& line, std::string_view text);
  [[nodiscard]] Duration longest_grace(const Budget* budget) const;

  ProgramSettings settings_;
  SeatAssignment assignment_;
  PlayerLog log_;
  std::optional<LineProcess> process_;
  std::vector<std::string> games_;
  std::vector<std::string> history_;  // as the program has it
  std::optional<std::string> best_;   // of this turn
  std::optional<v1::MoveReport> report_;
  std::optional<v1::MoveReport> best_report_;  // as it was when `best_` came
};

}  // namespace arbiter
