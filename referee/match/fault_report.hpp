#pragma once

#include "match/match.hpp"

namespace arbiter {

// Adds the report to the result, if a program forfeited. Call it once the logs are in the record.
void report_fault(Match& match);

}  // namespace arbiter
