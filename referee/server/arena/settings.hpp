// Checking what an operator says an arena is.
#pragma once

#include "live/referee.hpp"
#include "store/arenas.hpp"

namespace arbiter::arena {

// Gives the arena this spec, with its defaults filled in. Throws one clear Error for a spec whose
// leaderboard or final could not be played.
void set_spec(Referee& referee, v1::ArenaSpec spec, ArenaRow& arena);

}  // namespace arbiter::arena
