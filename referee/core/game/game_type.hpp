#pragma once

#include <arbiter/rules.hpp>
#include <arbiter/v1/game.pb.h>

namespace arbiter {

// What a front end needs to know of a game.
v1::GameType game_type(const Rules& rules);

}  // namespace arbiter
