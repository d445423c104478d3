#include "play/seated_agents.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "game/replay.hpp"

namespace arbiter {
namespace {

constexpr std::size_t pool_size = 4;

// An agent caps its own log, but a game that is often suspended has many agents.
constexpr std::size_t longest_log = 1 << 20;

}  // namespace

std::unique_ptr<Agent> AgentPool::take(const PlayerHandle& player) {
  const auto found =
      std::ranges::find(waiting_, player, [](const auto& entry) { return entry.first; });
  if (found == waiting_.end()) return player->make_agent();
  auto agent = std::move(found->second);
  waiting_.erase(found);
  return agent;
}

void AgentPool::put(const PlayerHandle& player, std::unique_ptr<Agent> agent) {
  if (waiting_.size() == pool_size) waiting_.erase(waiting_.begin());
  waiting_.emplace_back(player, std::move(agent));
}

SeatedAgents::SeatedAgents(std::vector<PlayerHandle> players, AgentPool* pool) : pool_(pool) {
  for (PlayerHandle& player : players) places_.push_back({std::move(player)});
}

Answer SeatedAgents::ask(const Game& game, Waiter& waiter) {
  const Seat seat = game.state().mover().seat;
  auto& [player, agent, log] = places_[seat.index];
  try {
    if (!agent) {
      agent = pool_ != nullptr ? pool_->take(player) : player->make_agent();
      if (auto fault = agent->start(assignment_of(game, seat), waiter)) {
        return {.fault = std::move(fault)};
      }
    }
    return agent->answer(game.question(), waiter);
  } catch (...) {
    if (agent && log.size() < longest_log) log += agent->take_log();
    agent.reset();
    throw;
  }
}

void SeatedAgents::dismiss(Game& game) {
  for (Seat seat; seat.index < std::ssize(places_); ++seat.index) {
    auto& [player, agent, log] = places_[seat.index];
    if (agent) log += agent->take_log();
    if (!log.empty()) {
      const std::string whole = game.seat(seat).log() + log;
      const std::string_view kept =
          std::string_view(whole).substr(whole.size() - std::min(whole.size(), longest_log));
      game.annotate().mutable_seats(seat.index)->set_log(printable(kept, "\n\t"));
    }
    if (agent && agent->finish(game.history(seat)) && pool_ != nullptr) {
      pool_->put(player, std::move(agent));
    }
    agent.reset();
  }
}

SeatAssignment assignment_of(const Game& game, Seat seat) {
  return {&game.rules(), options_of(game.record()), seat, game.seat(seat).clock()};
}

}  // namespace arbiter
