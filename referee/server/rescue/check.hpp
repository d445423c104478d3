#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/error.hpp>
#include <arbiter/v1/record.pb.h>

#include "games/registry.hpp"

namespace arbiter {

struct CheckReport {
  std::int64_t games = 0;
  std::vector<std::string> problems;  // each names its row or page
};

// Reads every page, and replays every game. It neither migrates nor repairs, and referees may go on
// using the file meanwhile.
CheckReport check_database(const RulesRegistry& registry, const std::filesystem::path& file);

// Says why the record cannot be right. A game whose rules are unknown here is taken on trust.
std::optional<Error> replay_damage(const RulesRegistry& registry, const v1::GameRecord& record);

// The number of a game's adaptive levels, or 0 if its rules are unknown here.
int levels_in(const RulesRegistry& registry, const std::string& game);

}  // namespace arbiter
