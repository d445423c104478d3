#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/bit_set.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::qubic {

struct Cell {
  int index = 0;

  static constexpr Cell at(int layer, int column, int row) {
    return {layer * 16 + row * 4 + column};
  }

  // "2b3" is layer 2, column b, row 3.
  static std::optional<Cell> parse(std::string_view text) {
    if (text.size() != 3) return std::nullopt;
    const int layer = text[0] - '1';
    const int column = lower_case(text)[1] - 'a';
    const int row = text[2] - '1';
    const auto [least, most] = std::minmax({layer, column, row});
    if (least < 0 || most > 3) return std::nullopt;
    return at(layer, column, row);
  }

  [[nodiscard]] constexpr int layer() const { return index / 16; }
  [[nodiscard]] constexpr int column() const { return index % 4; }
  [[nodiscard]] constexpr int row() const { return index / 4 % 4; }

  friend constexpr bool operator==(Cell, Cell) = default;
};

inline std::string to_string(Cell cell) {
  return {static_cast<char>('1' + cell.layer()), static_cast<char>('a' + cell.column()),
          static_cast<char>('1' + cell.row())};
}

using Cells = BitSet<Cell>;

// Along a line each coordinate stays at one of its four values, rises or falls.
inline constexpr std::array<Cells, 76> lines = [] {
  constexpr std::array<std::array<int, 4>, 6> courses{
      {{0, 0, 0, 0}, {1, 1, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}, {0, 1, 2, 3}, {3, 2, 1, 0}}};
  std::array<Cells, 76> found;
  int count = 0;
  for (const auto& layer : courses) {
    for (const auto& column : courses) {
      for (const auto& row : courses) {
        const auto cell = [&](int step) { return Cell::at(layer[step], column[step], row[step]); };
        if (cell(0).index >= cell(3).index) continue;
        found.at(count++) = Cells::of(std::array{cell(0), cell(1), cell(2), cell(3)});
      }
    }
  }
  return found;
}();

// The cells of every line that `marks` fills.
constexpr Cells full_lines(Cells marks) {
  Cells found;
  for (const Cells line : lines) found = (line - marks).empty() ? found | line : found;
  return found;
}

// The marks as the player to move sees them. Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "qubic";

  Cells mine;
  Cells theirs;

  static Position parse(std::string_view text) {
    const Fields fields(text);
    const std::string_view board = fields.symbols("board", "XO-", 64);
    const char mover = fields.symbols("mover", "XO", 1).front();
    Position position;
    for (int index = 0; index < 64; ++index) {
      if (board[index] == '-') continue;
      Cells& marks = board[index] == mover ? position.mine : position.theirs;
      marks = marks.with({index});
    }
    return position;
  }

  [[nodiscard]] constexpr Cells empties() const { return {~(mine | theirs).bits}; }

  // After a move on an empty cell, as the opponent sees it.
  [[nodiscard]] constexpr Position play(Cell move) const { return {theirs, mine.with(move)}; }

  // The same marks, as the opponent sees them.
  [[nodiscard]] constexpr Position swapped() const { return {theirs, mine}; }

  // The cells on which the player to move would complete a line.
  [[nodiscard]] constexpr Cells winning_moves() const {
    Cells found;
    for (const Cells line : lines) {
      const Cells missing = line - mine;
      if ((missing.bits & (missing.bits - 1)) == 0) found = found | missing;
    }
    return found - theirs;
  }

  [[nodiscard]] constexpr bool is_lost() const { return !full_lines(theirs).empty(); }
  [[nodiscard]] constexpr bool is_over() const { return is_lost() || empties().empty(); }

  // X moves first.
  [[nodiscard]] constexpr bool x_moves() const { return mine.size() == theirs.size(); }

  friend constexpr bool operator==(Position, Position) = default;
};

inline std::string to_string(Position position) {
  const char mover = position.x_moves() ? 'X' : 'O';
  std::string board(64, '-');
  for (const Cell cell : position.mine) board[cell.index] = mover;
  for (const Cell cell : position.theirs) board[cell.index] = mover == 'X' ? 'O' : 'X';
  return write_fields({{"board", board}, {"mover", std::string{mover}}});
}

}  // namespace arbiter::qubic
