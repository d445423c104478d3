// Rules that run in other processes, and whose every answer is checked before the referee acts on
// it.
#pragma once

#include <cstdint>
#include <memory>

#include <arbiter/rules.hpp>

namespace arbiter {

class RulesHosts;

// Throws RulesFailure if the library does not load. Its states throw the same if the rules fail or
// contradict themselves, and then stay as they were. `mover`, `legal_moves`, `outcome` and the
// mover's `view` never throw.
Rules hosted_rules(const std::shared_ptr<RulesHosts>& hosts);

// Plays random games on from a hosted state, and throws RulesFailure if the rules fail in one. It
// does nothing with any other state.
void try_random_games(const State& state);

// As in perft.hpp. A hosted state is counted in its host, which is far quicker.
std::uint64_t count_leaves(const State& state, int depth);

}  // namespace arbiter
