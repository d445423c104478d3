#pragma once

#include <string>
#include <vector>

#include <arbiter/v1/match_service.pb.h>

#include "live/referee.hpp"

namespace arbiter {

// The key of a job's Checkpoint: a hash of all that decides its games. That is the settings but for
// the number of jobs, the content of the rules and the players, their limits, and `particulars`.
std::string job_key(Referee& referee, v1::MatchSettings settings,
                    const std::vector<PlayerFacts>& players, const std::string& particulars);

}  // namespace arbiter
