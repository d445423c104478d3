// What --json prints.
#pragma once

#include <arbiter/v1/match_service.pb.h>
#include <arbiter/v1/tournament_service.pb.h>

#include "reports/json.hpp"

namespace arbiter::reports {

Json json_of(const v1::Comparison& comparison);
Json json_of(const v1::MatchReport& report);
Json json_of(const v1::Tournament& tournament);

}  // namespace arbiter::reports
