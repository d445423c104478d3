#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/text.hpp>

namespace arbiter::dots_and_boxes {

inline constexpr int longest_side = 9;  // in boxes

// A dot, counted from 0 at the top left. A box goes by the dot at its top left corner.
struct Dot {
  int column = 0;
  int row = 0;

  // "a1".
  static std::optional<Dot> parse(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const int column = text[0] - 'a';
    const int row = parse_number<int>(text.substr(1)).value_or(0);
    if (column < 0 || column > longest_side || row < 1 || row > longest_side + 1) {
      return std::nullopt;
    }
    return Dot{column, row - 1};
  }

  friend constexpr bool operator==(Dot, Dot) = default;
};

inline std::string to_string(Dot dot) {
  return static_cast<char>('a' + dot.column) + std::to_string(dot.row + 1);
}

// From a dot to the next one on its right, or below it.
struct Line {
  Dot from;
  bool down = false;

  // "a1-b1", also as "B1-A1", "a1 b1" or "a1b1".
  static std::optional<Line> parse(std::string_view text) {
    const std::string ends = join(split(lower_case(text), " -"), "");
    const auto second = ends.find_first_not_of("0123456789", 1);
    if (second == std::string::npos) return std::nullopt;
    const auto a = Dot::parse(ends.substr(0, second));
    const auto b = Dot::parse(ends.substr(second));
    if (!a || !b || std::abs(a->column - b->column) + std::abs(a->row - b->row) != 1) {
      return std::nullopt;
    }
    return Line{{std::min(a->column, b->column), std::min(a->row, b->row)}, a->row != b->row};
  }

  [[nodiscard]] constexpr Dot to() const {
    return down ? Dot{from.column, from.row + 1} : Dot{from.column + 1, from.row};
  }

  // The boxes on its two sides. At the edge, one of them is off the board.
  [[nodiscard]] constexpr std::array<Dot, 2> boxes() const {
    return {down ? Dot{from.column - 1, from.row} : Dot{from.column, from.row - 1}, from};
  }

  friend constexpr bool operator==(Line, Line) = default;
};

inline std::string to_string(Line line) {
  return to_string(line.from) + '-' + to_string(line.to());
}

constexpr std::array<Line, 4> sides_of(Dot box) {
  return {{{box, false},
           {box, true},
           {{box.column + 1, box.row}, true},
           {{box.column, box.row + 1}, false}}};
}

// A board's size in boxes.
struct Size {
  int columns = 5;
  int rows = 5;

  // "4x3" is four wide and three high, and "4" is 4x4.
  static std::optional<Size> parse(std::string_view text) {
    const auto times = text.find('x');
    const int columns = parse_number<int>(text.substr(0, times)).value_or(0);
    const int rows = times == std::string_view::npos
                         ? columns
                         : parse_number<int>(text.substr(times + 1)).value_or(0);
    if (std::min(columns, rows) < 1 || std::max(columns, rows) > longest_side) return std::nullopt;
    return Size{columns, rows};
  }

  [[nodiscard]] constexpr int box_count() const { return columns * rows; }
  [[nodiscard]] constexpr int line_count() const { return 2 * box_count() + columns + rows; }

  [[nodiscard]] constexpr bool has_box(Dot box) const {
    return box.column >= 0 && box.column < columns && box.row >= 0 && box.row < rows;
  }
  [[nodiscard]] constexpr bool has(Line line) const {
    return line.to().column <= columns && line.to().row <= rows;
  }

  // Boxes and lines are numbered in reading order: a row of lines across, then a row of lines down.
  [[nodiscard]] constexpr int index_of(Dot box) const { return box.row * columns + box.column; }
  [[nodiscard]] constexpr int index_of(Line line) const {
    return line.from.row * (2 * columns + 1) + line.from.column + (line.down ? columns : 0);
  }
  [[nodiscard]] constexpr Line line_at(int index) const {
    const int place = index % (2 * columns + 1);
    const bool down = place >= columns;
    return {{down ? place - columns : place, index / (2 * columns + 1)}, down};
  }

  friend constexpr bool operator==(Size, Size) = default;
};

inline std::string to_string(Size size) {
  return std::to_string(size.columns) + 'x' + std::to_string(size.rows);
}

}  // namespace arbiter::dots_and_boxes
