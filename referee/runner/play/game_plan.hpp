#pragma once

#include <vector>

#include <arbiter/v1/record.pb.h>

#include "agents/player.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter {

// A game that is ready to be played or continued.
struct GamePlan {
  v1::GameRecord record;
  std::vector<PlayerHandle> players;  // for each seat; null unless it is hosted
};

// The players of a scheduled game by seat, given those of the whole field.
inline std::vector<PlayerHandle> seated(const tournament::ScheduledGame& game,
                                        const std::vector<PlayerHandle>& field) {
  std::vector<PlayerHandle> players;
  for (const int index : game.seats) {
    if (index != tournament::nobody) players.push_back(field[index]);
  }
  return players;
}

}  // namespace arbiter
