#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "agents/player.hpp"

namespace arbiter {

// Agents that have left one game and can play another. Any thread may use it.
class AgentPool {
 public:
  // An agent serves only the Player that made it, or any Player with the same spec.
  enum class Sharing { ByPlayer, BySpec };

  explicit AgentPool(Sharing sharing = Sharing::ByPlayer, std::size_t max_idle = 4)
      : sharing_(sharing), max_idle_(max_idle) {}

  // Makes a new agent if none of this player's is idle.
  std::unique_ptr<Agent> take(const PlayerHandle& player);
  void put(const PlayerHandle& player, std::unique_ptr<Agent> agent);

  // Ends the idle agents.
  void clear();

 private:
  using Idle = std::pair<PlayerHandle, std::unique_ptr<Agent>>;

  Sharing sharing_;
  std::size_t max_idle_;
  std::mutex mutex_;
  std::vector<Idle> idle_;  // oldest first
};

}  // namespace arbiter
