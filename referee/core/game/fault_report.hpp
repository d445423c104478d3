#pragma once

#include "game/game.hpp"

namespace arbiter {

// Adds the report to the result, if a program forfeited. Call it once the logs are in the record.
void report_fault(Game& game);

}  // namespace arbiter
