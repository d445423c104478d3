// What the subcommands of `arbiter plugin` do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/game_flags.hpp"
#include "cli/referee_link.hpp"
#include "entries/compile.hpp"
#include "play/dry_run.hpp"

namespace arbiter::cli {

struct PluginFlags {
  std::string name;
  std::string language = "c++";
  GameFlags game;
  RefereeFlags referee;
  std::vector<std::filesystem::path> sources;
  std::filesystem::path output;
  CompileSettings compile;
  std::vector<std::string> macros;  // NAME or NAME=VALUE
  std::vector<std::filesystem::path> include_folders;
  std::string seed = "0";
  bool pause = false;
  bool json = false;
};

// The player that `flags.name` stands for, with the game, the clock and the seed to try it with.
// C++ source is built with sanitizers if `flags.compile` says so.
DryRunSetup trial_of(const PluginFlags& flags);

// Prints nothing for an empty text.
void print_indented(std::string_view heading, std::string_view text);

void new_plugin(const PluginFlags& flags);
void build_plugin(const PluginFlags& flags);
void check_plugin(const PluginFlags& flags);
void list_plugins(const PluginFlags& flags);

// Makes `output` of the sources, and returns the compiler's warnings.
using Compile = std::function<std::string(const std::filesystem::path& output,
                                          const CompileSettings& settings)>;

// All else that building a plugin or a game's rules takes.
void build_library(const PluginFlags& flags, const Compile& compile);

}  // namespace arbiter::cli
