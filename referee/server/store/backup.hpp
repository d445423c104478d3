#pragma once

#include <filesystem>
#include <functional>

#include "store/database.hpp"

namespace arbiter {

// Calls `fill` with the path of a draft, and gives that the name `file` once it is whole. Throws
// Error::Refused if there is such a file already: it might be the only good copy.
void make_database_file(const std::filesystem::path& file,
                        const std::function<void(const std::filesystem::path& draft)>& fill);

// Copies all that was committed at one moment, while others go on writing.
void back_up(Database& database, const std::filesystem::path& file);

}  // namespace arbiter
