#include "table/agents.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "match/replay.hpp"

namespace arbiter {
namespace {

constexpr std::size_t bench_size = 4;

// An agent caps its own log, but a game that is often suspended has many agents.
constexpr std::size_t longest_log = 1 << 20;

}  // namespace

std::unique_ptr<Agent> Bench::take(const PlayerHandle& player) {
  const auto found =
      std::ranges::find(waiting_, player, [](const auto& entry) { return entry.first; });
  if (found == waiting_.end()) return player->make_agent();
  auto agent = std::move(found->second);
  waiting_.erase(found);
  return agent;
}

void Bench::put(const PlayerHandle& player, std::unique_ptr<Agent> agent) {
  if (waiting_.size() == bench_size) waiting_.erase(waiting_.begin());
  waiting_.emplace_back(player, std::move(agent));
}

Agents::Agents(std::vector<PlayerHandle> players, Bench* bench) : bench_(bench) {
  for (PlayerHandle& player : players) places_.push_back({std::move(player)});
}

Answer Agents::ask(const Match& match, Waiter& waiter) {
  const Seat seat = match.state().mover().seat;
  auto& [player, agent, log] = places_[seat.index];
  try {
    if (!agent) {
      agent = bench_ != nullptr ? bench_->take(player) : player->make_agent();
      if (auto fault = agent->start(seating_of(match, seat), waiter)) {
        return {.fault = std::move(fault)};
      }
    }
    return agent->answer(match.question(), waiter);
  } catch (...) {
    if (agent && log.size() < longest_log) log += agent->take_log();
    agent.reset();
    throw;
  }
}

void Agents::dismiss(Match& match) {
  for (Seat seat; seat.index < std::ssize(places_); ++seat.index) {
    auto& [player, agent, log] = places_[seat.index];
    if (agent) log += agent->take_log();
    if (!log.empty()) {
      const std::string whole = match.seat(seat).log() + log;
      const std::string_view kept =
          std::string_view(whole).substr(whole.size() - std::min(whole.size(), longest_log));
      match.annotate().mutable_seats(seat.index)->set_log(printable(kept, "\n\t"));
    }
    if (agent && agent->finish(match.history(seat)) && bench_ != nullptr) {
      bench_->put(player, std::move(agent));
    }
    agent.reset();
  }
}

Seating seating_of(const Match& match, Seat seat) {
  return {&match.rules(), options_of(match.record()), seat, match.seat(seat).clock()};
}

}  // namespace arbiter
