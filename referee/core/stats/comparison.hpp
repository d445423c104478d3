// How much stronger one player is than another.
#pragma once

#include <optional>

#include <arbiter/v1/match_service.pb.h>

#include "stats/evidence.hpp"

namespace arbiter::stats {

// All of a Comparison but the players' names.
v1::Comparison compare(Counts counts, const std::optional<v1::Sprt>& sprt = {});

}  // namespace arbiter::stats
