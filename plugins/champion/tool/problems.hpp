#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "champion/board.hpp"

namespace arbiter::champion {

struct Problem {
  int line;
  Board board;
  std::optional<int> answer;  // the best of the scores that the line lists
};

// The .obf format: a position a line, then optionally "; MOVE:SCORE; MOVE:SCORE;". Blank lines, a
// title, and comments from % or # are skipped.
std::vector<Problem> parse_problems(std::string_view bytes);

std::vector<Problem> read_problems(const std::filesystem::path& file);

}  // namespace arbiter::champion
