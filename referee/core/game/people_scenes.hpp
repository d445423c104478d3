// A game's scenes as a person is shown them: with "You" and the players' names in place of the
// seats', with no move on offer once play has stopped, and with the secrets open once it is over.
#pragma once

#include <vector>

#include <arbiter/v1/game.pb.h>

#include "game/game.hpp"

namespace arbiter {

v1::Scene scene_for(const Game& game, Viewer viewer);

// As GameView.pauses has them. A game that was cut short has none.
std::vector<v1::Pause> pauses_for(const Game& game, Seat seat);

}  // namespace arbiter
