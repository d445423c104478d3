#pragma once

#include <string>
#include <vector>

#include "store/database.hpp"

namespace arbiter::arena {

// A sentence for each row of an arena that is damaged, and for each upload that no longer matches
// its receipt or is lost while it is needed.
std::vector<std::string> find_damage(Database& database);

// Deletes those rows, and returns the same sentences, with one for each arena and each uploader's
// account that is gone. A version without its files keeps its receipt, and is refused, so the one
// before it plays on the leaderboard.
std::vector<std::string> remove_damage(Database& database);

}  // namespace arbiter::arena
