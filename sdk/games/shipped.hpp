#pragma once

#include "registry.hpp"

namespace arbiter {

// The games that come with Arbiter. A program hands them to its referee, which knows no others.
const RulesRegistry& shipped_games();

}  // namespace arbiter
