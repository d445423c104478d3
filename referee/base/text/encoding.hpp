#pragma once

#include <string>

namespace arbiter {

// UTF-8 with LF endings and no byte-order mark. The bytes are taken as UTF-16 if they begin with
// its mark, as UTF-8 if they are valid as such, and otherwise as Windows-1252.
std::string normalize_text(std::string bytes);

}  // namespace arbiter
