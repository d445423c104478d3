#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "games/registry.hpp"

namespace arbiter {

struct SalvageReport {
  std::int64_t games = 0;
  std::int64_t tournaments = 0;
  std::int64_t profiles = 0;
  std::int64_t claimed_names = 0;
  std::int64_t arenas = 0;
  std::int64_t uploads = 0;
  std::uint64_t pages = 0;
  std::uint64_t lost_pages = 0;
  std::vector<std::int64_t> lost_games{};   // those of which a trace is left
  std::vector<std::string> arena_losses{};  // a sentence for each
};

// Makes a sound database of every row of `damaged` that is whole, and rebuilds the standings and
// profiles that are not. It does not change `damaged`, which no referee may have open.
SalvageReport salvage(const RulesRegistry& registry, const std::filesystem::path& damaged,
                      const std::filesystem::path& new_file);

}  // namespace arbiter
