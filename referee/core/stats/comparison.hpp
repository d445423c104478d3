// How much stronger one player is than another.
#pragma once

#include <optional>
#include <utility>

#include <arbiter/v1/match_service.pb.h>

#include "stats/evidence.hpp"

namespace arbiter::stats {

// All of a Comparison but the players' names.
v1::Comparison compare(Counts counts, const std::optional<v1::Sprt>& sprt = {});

// The 95% interval of a share of the points, from 0 to 1. It has some width even after a sweep.
std::pair<double, double> score_interval(double score, const Evidence& evidence);

}  // namespace arbiter::stats
