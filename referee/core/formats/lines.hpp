// The lines of a text file of games, and the limits on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

namespace arbiter::formats {

using OnLine = std::function<void(std::int64_t number, std::string_view line)>;

// Hands over each line that is not blank, trimmed and in UTF-8, from any text that TextDecoder
// reads. Throws for a binary file, and for a line of over 16 MiB.
void read_lines(std::istream& input, const OnLine& on_line);

// Adds a line to the text of a game. Throws Error::OverLimit past 1 MiB.
void append_line(std::string& game_text, std::int64_t number, std::string_view line);

// Adds a line that is no game to the bytes `skipped`, and throws past the same limit.
void skip_title(std::size_t& skipped, std::string_view line);

}  // namespace arbiter::formats
