#include "course/drawing.hpp"

namespace arbiter::course {
namespace {

// `marks` has a character for Black, for White and for an empty square.
std::string draw_row(const Game& game, int row, std::string_view marks) {
  std::string line = ";" + std::to_string(row + 1) + "|";
  for (int column = 0; column < 8; ++column) {
    const auto color = game.board().at(Square::at(column, row));
    line += color ? marks[static_cast<std::size_t>(*color)] : marks.back();
    line += '|';
  }
  return line;
}

}  // namespace

std::vector<std::string> draw_board(const Game& game, Dialect dialect) {
  constexpr std::string_view letters = ";  a b c d e f g h";
  constexpr std::string_view rule = "; +-+-+-+-+-+-+-+-+";
  std::vector<std::string> lines;
  if (dialect == Dialect::Of2013) {
    for (int row = 0; row < 8; ++row) lines.push_back(draw_row(game, row, "@O_"));
    lines.emplace_back(letters);
    return lines;
  }
  lines.emplace_back(letters);
  lines.emplace_back(rule);
  for (int row = 0; row < 8; ++row) {
    lines.push_back(draw_row(game, row, "BW "));
    lines.emplace_back(rule);
  }
  return lines;
}

std::string disc_counts(const Game& game) {
  return "White " + std::to_string(game.discs(Color::White)) + ", Black " +
         std::to_string(game.discs(Color::Black));
}

std::string verdict(std::optional<Color> winner) {
  return winner ? to_string(*winner) + " wins" : "a draw";
}

}  // namespace arbiter::course
