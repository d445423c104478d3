#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "agents/agent.hpp"
#include "game/new_game.hpp"

namespace arbiter {

using AgentMaker = std::function<std::unique_ptr<Agent>()>;
// Makes agents of the same program, with these of its options changed.
using AgentTuner = std::function<AgentMaker(const OptionMap& changed)>;

// A player that has been found and checked, and can be seated any number of times, from any thread.
class Player {
 public:
  Player(PlayerFacts facts, AgentMaker maker, AgentTuner tuner = {})
      : facts_(std::move(facts)), maker_(std::move(maker)), tuner_(std::move(tuner)) {}

  [[nodiscard]] const PlayerFacts& facts() const { return facts_; }

  // The agent may outlive the player.
  [[nodiscard]] std::unique_ptr<Agent> make_agent() const { return maker_(); }

  // Empty unless it is a plugin or a program. Nothing checks that it accepts the changed options.
  [[nodiscard]] const AgentTuner& tuner() const { return tuner_; }

 private:
  PlayerFacts facts_;
  AgentMaker maker_;
  AgentTuner tuner_;
};

using PlayerHandle = std::shared_ptr<const Player>;

inline PlayerHandle make_player(PlayerFacts facts, AgentMaker maker, AgentTuner tuner = {}) {
  return std::make_shared<const Player>(std::move(facts), std::move(maker), std::move(tuner));
}

}  // namespace arbiter
