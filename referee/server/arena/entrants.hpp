// Those who have an entry in an arena: each student who works alone, and each team.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/arenas.hpp"

namespace arbiter::arena {

struct Entrant {
  std::int64_t id = 0;
  std::vector<AccountRow> members{};  // in the roster's order, without those who were dropped
  std::optional<VersionRow> playing{};
  std::string public_name{};  // no other entrant or baseline has it

  // The team's name, or the student's.
  [[nodiscard]] const std::string& real_name() const;
};

// In the roster's order.
std::vector<Entrant> load_entrants(Database& database, const ArenaRow& arena);

// The latest of the arena's and the members' own. 0 if the arena has none.
std::int64_t deadline_of(const ArenaRow& arena, const std::vector<AccountRow>& members);

// What the leaderboard knows an accepted version by. An entrant who uploads the same program again
// keeps its games. Two entrants never share any, which would show that their programs are the same.
std::string key_of(const VersionRow& version);

// What stored ratings know a baseline by.
std::string baseline_key(const std::string& name);

}  // namespace arbiter::arena
