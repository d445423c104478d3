#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/bit_set.hpp>

namespace arbiter::reversi {

// A bit for each square: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
using Bitboard = std::uint64_t;

struct Square {
  int index = 0;

  static constexpr Square at(int column, int row) { return {row * 8 + column}; }

  // "f5" or "F5".
  static constexpr std::optional<Square> parse(std::string_view text) {
    if (text.size() != 2) return std::nullopt;
    const int column = text[0] - (text[0] >= 'a' ? 'a' : 'A');
    const int row = text[1] - '1';
    if (column < 0 || column > 7 || row < 0 || row > 7) return std::nullopt;
    return at(column, row);
  }

  [[nodiscard]] constexpr int column() const { return index % 8; }
  [[nodiscard]] constexpr int row() const { return index / 8; }
  [[nodiscard]] constexpr Bitboard bit() const { return Bitboard{1} << index; }

  // With files a to h reversed, which turns a game that White opened into a standard one.
  [[nodiscard]] constexpr Square mirrored() const { return at(7 - column(), row()); }

  friend constexpr bool operator==(Square, Square) = default;
};

inline std::string to_string(Square square) {
  return {static_cast<char>('a' + square.column()), static_cast<char>('1' + square.row())};
}

// A set of squares, which a range-based for visits from a1 to h8.
using Squares = BitSet<Square>;

inline constexpr Bitboard corners = 0x8100000000000081;
inline constexpr Bitboard x_squares = 0x0042000000004200;  // diagonally next to a corner

}  // namespace arbiter::reversi
