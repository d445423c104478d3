// `arbiter tournament similar`. It runs the entries in this process and stores nothing, so what it
// finds reaches nobody but the instructor.
#pragma once

#include "cli/tournament_actions.hpp"

namespace arbiter::cli {

void print_similar_entries(const TournamentArguments& arguments);

}  // namespace arbiter::cli
