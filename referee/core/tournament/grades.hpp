// Turning results into points, by a rubric.
#pragma once

#include <arbiter/v1/tournament_service.pb.h>

#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {

// To one decimal, and rounded down, so that a score that misses a threshold never seems to reach
// it.
double shown_percent(const v1::GradedScore& score);

// Gives a grade to each row of `tournament`, the standings of `state`, except to baselines, to
// entries that are not on its roster and to students who handed in nothing. All the grades have the
// same lines, in the same order. It does nothing without a rubric, or before the end.
void add_grades(const TournamentState& state, v1::Tournament& tournament);

}  // namespace arbiter::tournament
