#pragma once

#include "store/database.hpp"

namespace arbiter {

// 0 for an empty database. Throws Error::BadData if it is newer or another program's.
std::int64_t checked_version(Database& database);

// Brings an empty or older database up to date, after a backup of an older one. Throws as
// checked_version does, and then changes nothing.
void migrate(Database& database);

}  // namespace arbiter
