// How much stronger one player is than another.
#pragma once

#include <optional>

#include <arbiter/v1/match_service.pb.h>

#include "statistics/evidence.hpp"

namespace arbiter::statistics {

// All of a Comparison but the players' names.
v1::Comparison compare(Counts counts, const std::optional<v1::Sprt>& sprt = {});

}  // namespace arbiter::statistics
