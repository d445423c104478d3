#pragma once

#include "registry.hpp"

namespace arbiter {

// Some of the shipped games, linked in for tests and arbiter-client. A referee loads its own.
const RulesRegistry& shipped_games();

}  // namespace arbiter
