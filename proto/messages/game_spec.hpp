#pragma once

#include <string>

#include <arbiter/v1/record.pb.h>

namespace arbiter {

// What a request's `game` must be to get the very rules that have this name and `rules_hash`.
inline std::string game_spec(const std::string& name, const std::string& rules_hash) {
  return rules_hash.empty() ? name : name + '@' + rules_hash;
}

// The `rules_hash` of the game's views. It is empty for a shipped game.
inline std::string library_hash(const v1::GameRecord& record) {
  return record.rules_file().empty() ? "" : record.rules_hash();
}

inline std::string game_spec(const v1::GameRecord& record) {
  return game_spec(record.game(), library_hash(record));
}

}  // namespace arbiter
