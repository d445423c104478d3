#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

namespace arbiter::formats {

inline constexpr std::size_t longest_line = 16 << 20;
inline constexpr std::size_t longest_game_text = 1 << 20;  // in PGN or GGF

using OnLine = std::function<void(std::int64_t number, std::string_view line)>;

// Hands over each line that is not blank, trimmed and in UTF-8, from any text that normalize_text
// reads. Only UTF-16 is held in memory whole. Throws for a binary file and past the limits.
void read_lines(std::istream& input, const OnLine& on_line);

// Adds a line to the text of a game. Throws Error::OverLimit past longest_game_text.
void append_line(std::string& game_text, std::int64_t number, std::string_view line);

// Adds a line before the first game to the bytes `skipped`, and throws past the same limit.
void skip_title(std::size_t& skipped, std::string_view line);

}  // namespace arbiter::formats
