#pragma once

#include <arbiter/v1/record.pb.h>

#include "cli/reviewer.hpp"

namespace arbiter::cli {

// Draws the analyst's score at each of the seat's turns, and the score that the player reported.
void print_score_graph(Reviewer& reviewer, const v1::GameRecord& record, int seat,
                       const std::string& role);

}  // namespace arbiter::cli
