// Alpha-beta to a fixed depth, for the positions that are too early to solve.
#pragma once

#include <optional>

#include <arbiter/random.hpp>

#include "moves.hpp"

namespace dropper {

// The mover's prospects, `depth` plies ahead. A sure result is 1,000 times its lead, and an
// estimate is smaller than that. It means nothing once the effort is spent.
int look_ahead(Position position, int depth, Effort& effort);

// One of the moves that look best, or nothing if the effort is spent first.
std::optional<Column> best_looking(Position position, int depth, arbiter::Random& random,
                                   Effort& effort);

}  // namespace dropper
