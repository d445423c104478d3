// What the subcommands of `arbiter plugin` do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/game_flags.hpp"
#include "cli/referee_link.hpp"
#include "entries/compile.hpp"

namespace arbiter::cli {

struct PluginFlags {
  std::string name;
  GameFlags game;
  RefereeFlags referee;
  std::vector<std::filesystem::path> sources;
  std::filesystem::path output;
  CompileSettings compile;
  std::string moves;
  std::string seed = "0";
  bool pause = false;
  bool json = false;
};

void new_plugin(const PluginFlags& flags);
void build_plugin(const PluginFlags& flags);
void check_plugin(const PluginFlags& flags);
void replay_turn(const PluginFlags& flags);
void list_plugins(const PluginFlags& flags);

}  // namespace arbiter::cli
