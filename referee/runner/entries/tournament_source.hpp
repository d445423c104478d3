// What a user gives for a tournament: a folder of entries, or a TOML file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::tournament {

struct TournamentSource {
  v1::TournamentSpec spec;  // its paths are absolute
  std::vector<std::string> baselines{};
  std::vector<std::string> warnings{};
  v1::EloModel model = v1::ELO_MODEL_NORMALIZED;  // also for a test that is asked for later

  // Adds an entry for each library, C++ file and folder in `folder`, by name.
  void add_folder(const std::filesystem::path& folder);

  // With the names in Unicode's composed form, and the baselines marked. A baseline or an anchor
  // that names no entry is added as a player.
  [[nodiscard]] v1::TournamentSpec completed() const;
};

// Unless it says otherwise, the tournament is named after it.
TournamentSource read_source(const std::filesystem::path& path);

// Paths in the text are relative to `folder`. Throws Error::BadData, naming the line.
TournamentSource parse_tournament_file(std::string_view text, const std::filesystem::path& folder);

// NAME[:key=value,...] as an entry, named as results name players.
v1::Entry player_entry(const std::string& player, const std::filesystem::path& folder = {});

bool is_library(const std::filesystem::path& path);

// What a folder holds, by name, without what systems and archivers leave there.
std::vector<std::filesystem::path> visible_files(const std::filesystem::path& folder);

}  // namespace arbiter::tournament
