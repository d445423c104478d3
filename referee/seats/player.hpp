#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "seats/agent.hpp"

namespace arbiter {

// A player that has been found and checked, and can be seated any number of times, from any thread.
class Player {
 public:
  struct Facts {
    std::string name;  // for results: "medium", "ladder:level=7", "mine"; never a path
    std::string spec;  // what the roster resolves to this player again: no alias, no relative path
    std::string content_hash;  // of the library and its data; empty if there is nothing to hash
    std::optional<Seat> only_seat{};  // if it cannot take whichever seat it is given
    bool takes_openings = true;
  };

  explicit Player(Facts facts) : facts_(std::move(facts)) {}
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }

  // The agent may outlive the player.
  [[nodiscard]] virtual std::unique_ptr<Agent> make_agent() const = 0;

 private:
  Facts facts_;
};

using PlayerHandle = std::shared_ptr<const Player>;

using AgentMaker = std::function<std::unique_ptr<Agent>()>;

PlayerHandle make_player(Player::Facts facts, AgentMaker maker);

}  // namespace arbiter
