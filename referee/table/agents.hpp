#pragma once

#include <memory>
#include <vector>

#include "match/match.hpp"
#include "seats/player.hpp"

namespace arbiter {

// Agents that have finished a game and can play another.
class Bench {
 public:
  // A new agent if none of this player's is waiting.
  std::unique_ptr<Agent> take(const PlayerHandle& player);
  void put(const PlayerHandle& player, std::unique_ptr<Agent> agent);

 private:
  std::vector<std::pair<PlayerHandle, std::unique_ptr<Agent>>> waiting_;  // oldest first
};

// The agents of one game. Each starts when its seat is first asked, so that its start-up takes
// nothing from another seat's turn.
class Agents {
 public:
  // With a bench, agents come from it and go back to it.
  Agents(std::vector<PlayerHandle> players, Bench* bench);

  // For the seat to move. After an exception its agent is gone, and the next call starts another.
  Answer ask(const Match& match, Waiter& waiter);

  // Lets the agents go, and puts their logs into the record.
  void dismiss(Match& match);

 private:
  struct Place {
    PlayerHandle player;
    std::unique_ptr<Agent> agent{};
    std::string log{};
  };

  std::vector<Place> places_;
  Bench* bench_;
};

Seating seating_of(const Match& match, Seat seat);

}  // namespace arbiter
