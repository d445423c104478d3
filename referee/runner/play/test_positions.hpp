// Putting the same positions to each entry, to see which of them play alike.
#pragma once

#include <string>

#include "play/dry_run.hpp"
#include "tournament/similarity.hpp"

namespace arbiter {

// The positions are the turns of a few random games, which follow from `setup.seed`. Each game is
// put to one process. A fault costs the player only the rest of that game's positions.
//
// A player that keeps its own board cannot be given a position. If the field has one, `from_start`
// must be set for all: then each plays whole games against the same random opponent, and two
// entries are compared for as long as their games are the same.
tournament::Choices ask_test_positions(const DryRunSetup& setup, const std::string& name,
                                       bool from_start, Waiter& waiter);

}  // namespace arbiter
