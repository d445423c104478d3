// A bitboard has seven bits for each column: its six cells from the bottom up, and a spare one that
// keeps lines from wrapping into the next column.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/bit_set.hpp>
#include <arbiter/fields.hpp>

namespace arbiter::connect_four {

inline constexpr int width = 7;
inline constexpr int height = 6;

using Bitboard = std::uint64_t;

inline constexpr Bitboard bottom_row = 0x40810204081;
inline constexpr Bitboard all_cells = bottom_row * 0x3f;

// The shifts that lead along a line: up, and to the next column downwards, level and upwards.
inline constexpr std::array<unsigned, 4> directions{1, 6, 7, 8};

struct Column {
  int index = 0;  // from 0 at the left, though its move is "1"

  static constexpr std::optional<Column> parse(std::string_view text) {
    if (text.size() != 1 || text[0] < '1' || text[0] > '7') return std::nullopt;
    return Column{text[0] - '1'};
  }

  // Rows count from 0 at the bottom.
  [[nodiscard]] constexpr Bitboard cell(int row) const { return Bitboard{1} << (7 * index + row); }
  [[nodiscard]] constexpr Bitboard cells() const { return cell(0) * 0x3f; }

  friend constexpr bool operator==(Column, Column) = default;
};

inline std::string to_string(Column column) { return {static_cast<char>('1' + column.index)}; }

using Columns = BitSet<Column>;

constexpr Columns columns_of(Bitboard cells) {
  Columns found;
  for (int index = 0; index < width; ++index) {
    if ((cells & Column{index}.cells()) != 0) found = found.with({index});
  }
  return found;
}

// The cells of every line of four that `discs` fills.
constexpr Bitboard full_lines(Bitboard discs) {
  Bitboard found = 0;
  for (const unsigned step : directions) {
    const Bitboard pairs = discs & discs >> step;
    const Bitboard starts = pairs & pairs >> 2 * step;
    found |= starts | starts << step | starts << 2 * step | starts << 3 * step;
  }
  return found;
}

// The discs as the player to move sees them. Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "connect-four";

  Bitboard mine = 0;
  Bitboard theirs = 0;

  static Position parse(std::string_view text) {
    const Fields fields(text);
    const std::string_view board = fields.symbols("board", "XO-", width * height);
    const char mover = fields.symbols("mover", "XO", 1).front();
    Position position;
    for (int at = 0; at < width * height; ++at) {
      if (board[at] == '-') continue;
      (board[at] == mover ? position.mine : position.theirs) |=
          Column{at % width}.cell(height - 1 - at / width);
    }
    return position;
  }

  [[nodiscard]] constexpr Bitboard taken() const { return mine | theirs; }
  [[nodiscard]] constexpr int disc_count() const { return std::popcount(taken()); }

  // The lowest empty cell of each column.
  [[nodiscard]] constexpr Bitboard landings() const { return (taken() + bottom_row) & all_cells; }

  // The columns that are not full.
  [[nodiscard]] constexpr Columns legal_moves() const { return columns_of(landings()); }

  // After a legal move, as the opponent sees it.
  [[nodiscard]] constexpr Position play(Column move) const {
    return {theirs, mine | (landings() & move.cells())};
  }

  // The same discs, as the opponent sees them.
  [[nodiscard]] constexpr Position swapped() const { return {theirs, mine}; }

  // The empty cells, at any height, that would complete a line for the player to move.
  [[nodiscard]] constexpr Bitboard threats() const {
    const auto along = [&](unsigned step) {
      const Bitboard before = mine << step & mine << 2 * step;
      const Bitboard after = mine >> step & mine >> 2 * step;
      return (before & (mine << 3 * step | mine >> step)) |
             (after & (mine >> 3 * step | mine << step));
    };
    const Bitboard on_top = mine << 1U & mine << 2U & mine << 3U;
    return (on_top | along(6) | along(7) | along(8)) & all_cells & ~taken();
  }

  [[nodiscard]] constexpr Columns winning_moves() const {
    return columns_of(threats() & landings());
  }

  [[nodiscard]] constexpr bool is_lost() const { return full_lines(theirs) != 0; }
  [[nodiscard]] constexpr bool is_over() const { return is_lost() || taken() == all_cells; }

  // Red moves first.
  [[nodiscard]] constexpr bool red_moves() const { return disc_count() % 2 == 0; }

  friend constexpr bool operator==(Position, Position) = default;
};

// What the winner scores if the board then holds `disc_count` discs: one point, and one more for
// each of its 21 discs that it has not played.
constexpr int winning_score(int disc_count) { return (width * height + 2 - disc_count) / 2; }

inline std::string to_string(Position position) {
  const char mover = position.red_moves() ? 'X' : 'O';
  std::string board(width * height, '-');
  for (int at = 0; at < width * height; ++at) {
    const Bitboard cell = Column{at % width}.cell(height - 1 - at / width);
    if ((position.mine & cell) != 0) board[at] = mover;
    if ((position.theirs & cell) != 0) board[at] = mover == 'X' ? 'O' : 'X';
  }
  return write_fields({{"board", board}, {"mover", std::string{mover}}});
}

}  // namespace arbiter::connect_four
