#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/text.hpp>

namespace arbiter::battleship {

inline constexpr int side = 10;
inline constexpr int square_count = side * side;

// In the order in which they are placed.
inline constexpr std::array<int, 5> ship_lengths{5, 4, 3, 3, 2};

struct Square {
  int index = 0;  // 0 is a1, 9 is j1 and 99 is j10

  // "c7" or "C7".
  static std::optional<Square> parse(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const int column = lower_case(text.substr(0, 1)).front() - 'a';
    const int row = parse_number<int>(text.substr(1)).value_or(0);
    if (column < 0 || column >= side || row < 1 || row > side) return std::nullopt;
    return Square{(row - 1) * side + column};
  }

  [[nodiscard]] constexpr int column() const { return index % side; }
  [[nodiscard]] constexpr int row() const { return index / side; }

  friend constexpr bool operator==(Square, Square) = default;
};

inline std::string to_string(Square square) {
  return static_cast<char>('a' + square.column()) + std::to_string(square.row() + 1);
}

using Squares = std::bitset<square_count>;  // by Square::index

struct Ship {
  Square bow;  // its top or left end
  bool down = false;
  int length = 0;

  // Its two ends, as "a1-e1", "E1 A1" or "a1e1".
  static std::optional<Ship> parse(std::string_view text) {
    const std::string ends = join(split(text, " -"), "");
    const auto second = ends.find_first_not_of("0123456789", 1);
    if (second == std::string::npos) return std::nullopt;
    auto bow = Square::parse(ends.substr(0, second));
    auto stern = Square::parse(ends.substr(second));
    if (!bow || !stern) return std::nullopt;
    if (bow->index > stern->index) std::swap(bow, stern);
    if (bow->row() == stern->row()) return Ship{*bow, false, stern->column() - bow->column() + 1};
    if (bow->column() == stern->column()) return Ship{*bow, true, stern->row() - bow->row() + 1};
    return std::nullopt;
  }

  [[nodiscard]] constexpr bool is_on_board() const {
    return (down ? bow.row() : bow.column()) + length <= side;
  }

  // The square that is `step` from the bow.
  [[nodiscard]] constexpr Square at(int step) const {
    return {bow.index + step * (down ? side : 1)};
  }

  [[nodiscard]] Squares squares() const {
    Squares covered;
    for (int step = 0; step < length; ++step) covered.set(at(step).index);
    return covered;
  }
};

inline std::string to_string(const Ship& ship) {
  return to_string(ship.bow) + '-' + to_string(ship.at(ship.length - 1));
}

inline Squares squares_of(std::span<const Ship> ships) {
  Squares covered;
  for (const Ship& ship : ships) covered |= ship.squares();
  return covered;
}

// Every way for a ship to lie clear of `blocked`.
inline std::vector<Ship> placements(int length, const Squares& blocked = {}) {
  std::vector<Ship> ships;
  for (int index = 0; index < square_count; ++index) {
    for (const bool down : {false, true}) {
      const Ship ship{{index}, down, length};
      if (ship.is_on_board() && (ship.squares() & blocked).none()) ships.push_back(ship);
    }
  }
  return ships;
}

}  // namespace arbiter::battleship
