// Checks what a caller asks for, finds the players, and makes the plan of a live game. Each
// function throws one clear Error for what cannot be played, or what the principal may not ask for.
#pragma once

#include <arbiter/v1/game_service.pb.h>

#include "live/referee.hpp"
#include "play/game_plan.hpp"

namespace arbiter {

// Whether the game starts from an opening or a set position.
bool has_chosen_position(const v1::CreateGameRequest& request);

GamePlan plan_new_game(Referee& referee, const v1::CreateGameRequest& request,
                       const Principal& principal);

// For a suspended game from the store.
GamePlan plan_resumed_game(Referee& referee, v1::GameRecord record, const Principal& principal);

// For a record that the caller brings, such as a saved game.
GamePlan plan_restored_game(Referee& referee, v1::GameRecord record, const Principal& principal);

}  // namespace arbiter
