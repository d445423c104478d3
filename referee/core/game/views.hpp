// What may leave the referee of a game.
#pragma once

#include <arbiter/v1/game.pb.h>

#include "game/game.hpp"

namespace arbiter {

// `used` is what the seat to move has used of this turn. The first `moves_left_out` moves are not
// listed.
v1::GameView make_view(const Game& game, Viewer viewer, bool with_scene, Duration used = {},
                       int moves_left_out = 0);

// The game after its first `move_count` moves. Nobody can move in it.
v1::GameView make_past_view(const Game& game, Viewer viewer, bool with_scene, int move_count);

v1::GameSummary summarize(const v1::GameRecord& record);

// The game as it stood after its first `move_count` moves, suspended.
Game past_game(const Rules& rules, const v1::GameRecord& record, int move_count);

}  // namespace arbiter
