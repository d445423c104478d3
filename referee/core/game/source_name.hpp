#pragma once

#include <string>

namespace arbiter {

// Puts the author's name for a lone source file in place of the one that it was built under. See
// source_name_option. An empty name changes nothing.
std::string with_source_name(std::string text, const std::string& source_name);

}  // namespace arbiter
