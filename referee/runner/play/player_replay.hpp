// Putting a seat's turns of a recorded game to a player again, in order and in one process, so that
// a fault which depends on earlier turns can come again.
#pragma once

#include <string>
#include <vector>

#include "agents/player.hpp"
#include "game/game.hpp"

namespace arbiter {

struct ReplayedTurn {
  int after_moves = 0;
  Answer answer;
  std::string recorded;  // the game's move; empty for the turn at which the record stops
  bool differs = false;  // the player chose another legal move
};

struct PlayerReplay {
  std::vector<ReplayedTurn> turns;  // those that were asked, of `turns_in_game`
  int turns_in_game = 0;
  v1::GameRecord record;  // up to the last answer, with the player's log and any forfeit
};

// Each turn has the position, the seed and the clock that it had in the record, whatever the player
// answered before. The replay stops at a fault. It also stops where a player that keeps its own
// board chooses another move, since that player cannot follow the record from there. Throws
// Error::Invalid if the seat has no turn.
PlayerReplay replay_player(const Rules& rules, const v1::GameRecord& record, Seat seat,
                           const PlayerHandle& player, Waiter& waiter);

}  // namespace arbiter
