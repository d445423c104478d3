// Each function adds the methods of one service in proto/arbiter/v1.
#pragma once

#include "api/router.hpp"
#include "live/referee.hpp"

namespace arbiter {

void add_game_service(Router& router, Referee& referee);

// The methods of GameService that change a game under way.
void add_move_methods(Router& router, Referee& referee);

void add_match_service(Router& router, Referee& referee);

void add_tune_service(Router& router, Referee& referee);

void add_tournament_service(Router& router, Referee& referee, const RefereeSettings& settings);

void add_record_service(Router& router, Referee& referee);

void add_analysis_service(Router& router, Referee& referee);

void add_profile_service(Router& router, Referee& referee);

void add_plugin_service(Router& router, Referee& referee);

}  // namespace arbiter
