#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "agents/agent.hpp"
#include "game/new_game.hpp"

namespace arbiter {

using AgentMaker = std::function<std::unique_ptr<Agent>()>;

// A player that has been found and checked, and can be seated any number of times, from any thread.
class Player {
 public:
  Player(PlayerFacts facts, AgentMaker maker)
      : facts_(std::move(facts)), maker_(std::move(maker)) {}

  [[nodiscard]] const PlayerFacts& facts() const { return facts_; }

  // The agent may outlive the player.
  [[nodiscard]] std::unique_ptr<Agent> make_agent() const { return maker_(); }

 private:
  PlayerFacts facts_;
  AgentMaker maker_;
};

using PlayerHandle = std::shared_ptr<const Player>;

inline PlayerHandle make_player(PlayerFacts facts, AgentMaker maker) {
  return std::make_shared<const Player>(std::move(facts), std::move(maker));
}

}  // namespace arbiter
