// The referee's side of <arbiter/search.hpp>: players that search run a copy of the game's rules.
#pragma once

#include "agents/agent.hpp"

namespace arbiter {

// The descriptor of the library that players may load, or -1 if the game has secrets.
inline int rules_for_players(const Rules& rules) {
  return rules.has_secrets || !rules.source.sealed_copy ? -1 : rules.source.sealed_copy();
}

// If a player's search meets a fault in the rules, its trace names the moves that led there.
// This plays them with the referee's own rules, and throws an Error if the fault is real.
void throw_if_rules_failed(const Fault& fault, const SeatAssignment& assignment,
                           std::span<const std::string> history);

}  // namespace arbiter
