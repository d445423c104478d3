#pragma once

#include "store/database.hpp"

namespace arbiter {

// Brings an empty or older database up to date. Throws Error::BadData, and changes nothing, if it
// is newer or another program's.
void migrate(Database& database);

}  // namespace arbiter
