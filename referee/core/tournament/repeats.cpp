#include "tournament/repeats.hpp"

#include <utility>

namespace arbiter::tournament {

int Repeats::add(std::array<std::uint64_t, 2> games, Observation observation,
                 stats::Evidence& evidence) {
  const auto index = static_cast<std::uint32_t>(seen_.size());
  bool is_evidence = true;
  int repeated = 0;
  for (const std::uint64_t game : games) {
    std::uint32_t& earliest = earliest_.try_emplace(game, index).first->second;
    if (earliest == index) continue;
    ++repeated;
    Seen& other = seen_[earliest];
    if (other.observation.deal <= observation.deal) {
      is_evidence = false;
      continue;
    }
    if (std::exchange(other.is_evidence, false)) {
      evidence.add(other.observation.half_points, other.observation.paired, -1);
    }
    earliest = index;
  }
  seen_.push_back({observation, is_evidence});
  if (is_evidence) evidence.add(observation.half_points, observation.paired);
  if (games[0] != games[1] || repeated == 0) return repeated;
  return observation.paired ? 2 : 1;
}

}  // namespace arbiter::tournament
