#include "play/seat_agent.hpp"

#include <algorithm>

#include "game/replay.hpp"

namespace arbiter {

std::unique_ptr<Agent> AgentPool::take(const PlayerHandle& player) {
  const auto found =
      std::ranges::find(idle_, player, [](const auto& entry) { return entry.first; });
  if (found == idle_.end()) return player->make_agent();
  auto agent = std::move(found->second);
  idle_.erase(found);
  return agent;
}

void AgentPool::put(const PlayerHandle& player, std::unique_ptr<Agent> agent) {
  constexpr std::size_t max_idle = 4;
  if (idle_.size() == max_idle) idle_.erase(idle_.begin());
  idle_.emplace_back(player, std::move(agent));
}

const std::optional<Fault>& SeatAgent::start(Waiter& waiter) {
  if (!agent_) {
    agent_ = pool_ != nullptr ? pool_->take(player_) : player_->make_agent();
    start_fault_ = agent_->start(assignment_, waiter);
  }
  return start_fault_;
}

Answer SeatAgent::answer(const Question& question, Waiter& waiter) {
  try {
    if (start(waiter)) return {.fault = start_fault_};
    return agent_->answer(question, waiter);
  } catch (...) {
    if (agent_ && log_.size() < max_seat_log) log_ += agent_->take_log();
    agent_.reset();
    throw;
  }
}

std::vector<MoveScore> SeatAgent::analyze(const Question& question, Waiter& waiter) {
  if (const auto& fault = start(waiter)) {
    throw Error(Error::Failed, player_->facts().name + " " + fault->reason);
  }
  return agent_->analyze(question, waiter);
}

std::string SeatAgent::finish(std::span<const std::string> history) {
  if (auto agent = std::move(agent_)) {
    log_ += agent->take_log();
    if (agent->finish(history) && pool_ != nullptr) pool_->put(player_, std::move(agent));
  }
  return std::exchange(log_, {});
}

SeatAssignment assignment_of(const Game& game, Seat seat) {
  return {&game.rules(), options_of(game.record()), seat, game.seat(seat).clock()};
}

}  // namespace arbiter
