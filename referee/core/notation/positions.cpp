#include "notation/positions.hpp"

#include <algorithm>

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "text/encoding.hpp"

namespace arbiter::notation {
namespace {

constexpr std::size_t board_squares = 64;

// In capitals, without spaces, and without the size and the labels that GGS adds.
std::string marks_of(std::string_view text) {
  std::string marks = upper_case(join(split(fold_width(text), " \t\r\n|\",]12345678"), ""));
  for (const char* label : {"BO[", "ABCDEFGH", "TOMOVE"}) boost::erase_all(marks, label);
  return marks;
}

char standard_mark(char mark) {
  if (mark == 'X' || mark == 'B' || mark == '*') return 'X';
  if (mark == 'O' || mark == 'W') return 'O';
  if (mark == '-' || mark == '.') return '-';
  throw Error(Error::BadData, quote({&mark, 1}) + " is not a square of a position: use X, O and -");
}

}  // namespace

reversi::Board parse_position(std::string_view text) {
  std::string marks = marks_of(text);
  std::ranges::transform(marks, marks.begin(), standard_mark);
  if (marks.size() != board_squares + 1 || marks.back() == '-') {
    throw Error(Error::BadData,
                fmt::format("a position is 64 squares and then X or O to move, but this has {} "
                            "marks{}",
                            marks.size(), marks.ends_with('-') ? " and ends in -" : ""));
  }
  const auto board = reversi::Board::parse(marks.insert(board_squares, 1, ' '));
  if (board.position.empties().size() > 60) {
    throw Error(Error::BadData, "a position has at least four discs");
  }
  return board;
}

bool looks_like_position(std::string_view text) {
  const std::string marks = marks_of(text);
  const auto count = std::ranges::count_if(marks, [](char mark) {
    return std::string_view("XOBW*-.").find(mark) != std::string_view::npos;
  });
  // A row of dashes alone is a line under a title, and not an empty board.
  const bool has_discs = marks.find_first_of("XOBW") != std::string::npos;
  return has_discs && count >= 32 && count * 10 >= std::ssize(marks) * 9;
}

std::string ggs_board(const reversi::Board& board) {
  std::string marks = to_string(board);
  std::ranges::replace(marks, 'X', '*');
  std::string text = "8";
  for (std::size_t row = 0; row < 8; ++row) text += ' ' + marks.substr(8 * row, 8);
  return text + marks.substr(board_squares);
}

OptionMap options_starting_at(const reversi::Board& board) {
  OptionMap options{{"first", lower_case(to_string(board.mover))}};
  if (board != reversi::Board::start(board.mover)) {
    options["position"] = lower_case(join(split(to_string(board)), ""));
  }
  return options;
}

reversi::Board starting_board(const OptionMap& options) {
  const auto position = options.find("position");
  if (position != options.end() && !position->second.empty()) {
    return parse_position(position->second);
  }
  const auto first = options.find("first");
  const bool white_first = first != options.end() && lower_case(first->second) == "white";
  return reversi::Board::start(white_first ? reversi::Color::White : reversi::Color::Black);
}

}  // namespace arbiter::notation
