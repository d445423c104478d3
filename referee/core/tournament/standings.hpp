#pragma once

#include <arbiter/v1/tournament_service.pb.h>

#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {

// The tournament as it stands, with its ratings and its cross table.
v1::Tournament standings_of(const TournamentState& state);

}  // namespace arbiter::tournament
