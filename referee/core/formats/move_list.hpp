// Moves as transcripts and PGN write them.
#pragma once

#include <string_view>

#include "formats/scoresheet.hpp"

namespace arbiter::formats {

// Adds the moves of "f5d6c3" or "1. F5 D6 2. C3 36-28". A closing score becomes the Result.
void read_move_list(std::string_view text, Scoresheet& sheet);

// Whether a line at the top of a file is words about the games, rather than a game with a slip.
bool is_title(std::string_view line);

}  // namespace arbiter::formats
