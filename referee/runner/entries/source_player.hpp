// The path of a source file, a folder or an archive as a player. A tournament's entries and the
// players that a user names are built by this one code, so what an author tries is what is graded.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "agents/player_resolver.hpp"
#include "entries/compile.hpp"
#include "entries/entry_files.hpp"
#include "game/player_spec.hpp"

namespace arbiter::tournament {

struct SourceBuild {
  PlayerSpec player;  // in the cache
  std::string hash;   // the submission's
  FileNames files;    // that it was built from and plays with, by their author's names
  FileNames unused;   // its sources that were left out
  FileNames missing;  // data that it names, and does not have

  // Shows an author which of their files count, in indented lines.
  [[nodiscard]] std::string describe_files() const;
};

// "a.cpp, b.cpp, and 3 more" after the heading, as a line. Empty if there are no files.
std::string line_of_names(std::string_view heading, const FileNames& files);

// `among_others` is true of a file in a folder of submissions. Throws as compile_plugin does.
SourceBuild build_source(const PlayerSpec& source, const std::filesystem::path& build_cache,
                         const CompileSettings& settings, bool among_others = false);

// Settings under which a PlayerResolver plays source, and the programs in a cache. `build_cache` is
// asked for its folder when there is something to build, and `stop` ends a build. `sanitize` is for
// plugins, as in CompileSettings.
ResolverSettings with_source_players(ResolverSettings settings,
                                     std::function<std::filesystem::path()> build_cache,
                                     std::stop_token stop, bool sanitize = false);

// DATABASE-entries, or a temporary folder for a database that is in memory.
std::filesystem::path build_cache_of(const std::filesystem::path& database);

}  // namespace arbiter::tournament
