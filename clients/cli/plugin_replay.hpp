// `arbiter plugin replay`: a game's turns are put to a player again.
#pragma once

#include <cstdint>
#include <string>

#include "cli/plugin_actions.hpp"

namespace arbiter::cli {

// The game is a stored one, one in a file, or else the one that the other fields spell out.
struct ReplayFlags {
  std::int64_t id = 0;
  std::string file;
  std::string seat;
  int move = 0;  // the last turn to put, by its number in the game; 0 for all
  bool has_seed = false;

  std::string moves;
  int opening = 0;
  std::string used;
  v1::Ending fault = v1::ENDING_UNSPECIFIED;
};

void replay_game(const PluginFlags& plugin, const ReplayFlags& flags);

}  // namespace arbiter::cli
