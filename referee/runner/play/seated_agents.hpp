#pragma once

#include <memory>
#include <vector>

#include "agents/player.hpp"
#include "game/game.hpp"

namespace arbiter {

// Agents that have finished a game and can play another.
class AgentPool {
 public:
  // A new agent if none of this player's is waiting.
  std::unique_ptr<Agent> take(const PlayerHandle& player);
  void put(const PlayerHandle& player, std::unique_ptr<Agent> agent);

 private:
  std::vector<std::pair<PlayerHandle, std::unique_ptr<Agent>>> waiting_;  // oldest first
};

// The agents of one game. Each starts when its seat is first asked, so that its start-up takes
// nothing from another seat's turn.
class SeatedAgents {
 public:
  // With a bench, agents come from it and go back to it.
  SeatedAgents(std::vector<PlayerHandle> players, AgentPool* pool);

  // For the seat to move. After an exception its agent is gone, and the next call starts another.
  Answer ask(const Game& game, Waiter& waiter);

  // Lets the agents go, and puts their logs into the record.
  void dismiss(Game& game);

 private:
  struct Place {
    PlayerHandle player;
    std::unique_ptr<Agent> agent{};
    std::string log{};
  };

  std::vector<Place> places_;
  AgentPool* pool_;
};

SeatAssignment assignment_of(const Game& game, Seat seat);

}  // namespace arbiter
