// The file that describes an arena: a tournament file, with a deadline and limits.
#pragma once

#include <filesystem>
#include <string_view>

#include <arbiter/v1/arena_service.pb.h>

#include "games/registry.hpp"

namespace arbiter::tournament {

struct ArenaFile {
  v1::ArenaSpec spec;
  std::filesystem::path roster;  // if it names one
};

// Throws Error::BadData, naming the line.
ArenaFile read_arena_file(const RulesRegistry& registry, const std::filesystem::path& path);

// The same for its text, whose paths are relative to `folder`. The name may be left empty.
ArenaFile parse_arena_file(const RulesRegistry& registry, std::string_view text,
                           const std::filesystem::path& folder);

// Fills in the defaults. Throws Error::Invalid for a limit that is out of range.
void complete(v1::ArenaLimits& limits);

}  // namespace arbiter::tournament
