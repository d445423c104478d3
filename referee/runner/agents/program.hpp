// Any program as a player. It speaks the line protocol of docs/protocol.md on its standard input
// and output, under the same clocks and with the same faults as a plugin.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/host_settings.hpp"
#include "agents/player.hpp"
#include "game/player_spec.hpp"

namespace arbiter {

struct Program {
  // The first word is an absolute path, or a relative one among its own files. The program starts
  // in a private folder in which those files are, so the other words may name them too.
  std::vector<std::string> command;
  std::filesystem::path folder{};          // its own files, if it has any
  std::vector<std::string> readable{};     // what it reads beyond those and the system's files
  std::vector<std::string> environment{};  // NAME=value

  // Its name, its version, and whether it can play only from the start.
  PlayerFacts facts{};
  OptionMap options{};   // the player's own, which it is sent before each game
  bool reusable = true;  // under --reuse, one process may play several games
  Duration grace{};      // as in ProgramSettings
  Duration least_startup_time{};
};

// Starts it once, and throws an Error about `subject`, such as "player 'mine.py'", unless it plays
// the game and accepts its options. The error ends with what the program printed.
PlayerHandle program_player(Program program, const SeatAssignment& assignment,
                            const HostSettings& host_settings, const std::string& subject);

// The games that it says it plays, where "*" is all. Starts it once, and throws as above.
std::vector<std::string> program_games(const Program& program, const HostSettings& host_settings,
                                       const std::string& subject);

// The same for `program:cmd=...`, a command that the operator names. Its errors are about "it".
PlayerHandle command_player(PlayerSpec spec, const SeatAssignment& assignment,
                            const HostSettings& host_settings);

}  // namespace arbiter
