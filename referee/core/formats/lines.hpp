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

// The same for a table, in which a tab at the start of a line ends an empty cell.
void read_untrimmed_lines(std::istream& input, const OnLine& on_line);

// Throws Error::OverLimit, naming that line, if a game has over 1 MiB.
void require_game_size(std::int64_t number, std::size_t bytes);

// Adds a line to the text of a game, within that limit.
void append_line(std::string& game_text, std::int64_t number, std::string_view line);

// Adds a line that is no game to the bytes `skipped`, and throws past the same limit.
void skip_title(std::size_t& skipped, std::string_view line);

}  // namespace arbiter::formats
