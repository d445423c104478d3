// Holding on to a library as it is now, and noticing when its file changes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "files/descriptor.hpp"

namespace arbiter {

// A file in memory that nobody can change.
Descriptor sealed_copy(std::string_view content);

// A line that changes when the file does, and is quick to work out.
std::string file_version(const std::filesystem::path& file);

}  // namespace arbiter
