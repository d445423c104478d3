// The .obf format of Othello positions: one a line, then optionally "; MOVE:SCORE; MOVE:SCORE;".
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/reversi/board.hpp>

namespace arbiter::notation {

struct ScoredMove {
  std::string move;
  double score = 0;  // the final lead that the mover can expect
};

// "G8:+18; H1:+12;", best first. A remark between them is passed over. Throws Error::BadData for a
// move whose score is not a number.
std::vector<ScoredMove> parse_scored_moves(std::string_view list);

struct Problem {
  int line = 0;
  reversi::Board board;
  std::vector<ScoredMove> scores;  // best first
  std::string comment;
};

// Blank lines and a title are skipped, and a comment runs from % or # to the end of its line.
std::vector<Problem> parse_problems(std::string_view bytes);

std::vector<Problem> read_problems(const std::filesystem::path& file);

}  // namespace arbiter::notation
