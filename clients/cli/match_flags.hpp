#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <arbiter/v1/match_service.pb.h>

#include "cli/game_flags.hpp"

namespace arbiter::cli {

struct RefereeFlags;

struct SprtFlags {
  std::optional<std::string> bounds;
  std::optional<std::string> model;

  void add_to(CLI::App& command);
  // `otherwise`, as far as the flags do not replace it.
  [[nodiscard]] std::optional<v1::Sprt> sprt(std::optional<v1::Sprt> otherwise = {}) const;
};

// The flags that `match` and `tournament` share.
struct MatchFlags {
  GameFlags game;
  std::optional<std::string> games;
  std::optional<std::string> openings;
  std::optional<std::string> seed;
  std::optional<std::string> jobs;
  bool reuse = false;
  SprtFlags test;

  void add_to(CLI::App& command, const std::string& games_help);
  // Asks a distant referee what it means by the game that was named.
  void learn_game_from(const RefereeFlags& referee);
  // Changes only the settings whose flags were given.
  void apply_to(v1::MatchSettings& settings) const;
};

// Throws Error::Invalid if the file of games could not hold the position from which one will start.
void require_room_for_starts(const std::filesystem::path& file, const v1::MatchSettings& settings,
                             const Rules& rules);

}  // namespace arbiter::cli
