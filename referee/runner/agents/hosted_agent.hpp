#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/agent.hpp"
#include "agents/host_process.hpp"

namespace arbiter {

// A plugin in an arbiter-host.
class HostedAgent final : public Agent {
 public:
  HostedAgent(std::shared_ptr<const Library> library, OptionMap options,
              const HostSettings& host_settings);

  std::optional<Fault> start(const SeatAssignment& assignment, Waiter& waiter) override;
  Answer answer(const Question& question, Waiter& waiter) override;
  std::vector<MoveScore> analyze(const Question& question, Waiter& waiter) override;
  bool finish(std::span<const std::string> history) override;
  std::string take_log() override { return log_.take(); }
  [[nodiscard]] std::int64_t lines_printed() const override { return log_.lines(); }
  std::int64_t end_log_line() override { return log_.end_line(); }
  [[nodiscard]] int pid() const override { return host_ ? host_->pid() : 0; }

  // What `start` does, with the whole reply.
  HostReply begin(const SeatAssignment& assignment, Waiter& waiter);

 private:
  HostReply begin(Waiter& waiter);
  HostReply ask(const Question& question, bool analysis, Waiter& waiter);
  host::HistoryDelta next_history_delta(std::span<const std::string> history);

  std::shared_ptr<const Library> library_;
  OptionMap options_;
  HostSettings host_settings_;
  SeatAssignment assignment_;
  PlayerLog log_;
  std::optional<HostProcess> host_;  // none after a fault
  bool analyses_ = false;
  std::vector<std::string> history_;  // as the host has it
};

}  // namespace arbiter
