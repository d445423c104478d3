// Trying a player on the turns that most often go wrong.
#pragma once

#include <string>
#include <vector>

#include "play/dry_run.hpp"

namespace arbiter {

struct Finding {
  std::string task;     // "the last move of a game"
  std::string problem;  // "mine threw an exception: ..."; empty if all went well
  v1::FaultReport report;
};

// One finding for each task that the game has. That the player loads, plays the game and takes its
// options is for PlayerResolver::resolve to find. Any thread may call it.
std::vector<Finding> check_player(const DryRunSetup& setup);

}  // namespace arbiter
