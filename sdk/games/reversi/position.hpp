#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

#include <arbiter/error.hpp>
#include <arbiter/reversi/square.hpp>
#include <arbiter/text.hpp>

namespace arbiter::reversi {
namespace detail {

// A line of discs cannot pass through files a and h unless it is vertical.
inline constexpr Bitboard inner_files = 0x7e7e7e7e7e7e7e7e;

template <int Step>
constexpr Bitboard shift(Bitboard bits) {
  if constexpr (Step > 0) {
    return bits << Step;
  } else {
    return bits >> -Step;
  }
}

// The unbroken lines of `discs` that start one step from a square of `from`.
template <int Step>
constexpr Bitboard line(Bitboard from, Bitboard discs) {
  if constexpr (Step != 8 && Step != -8) discs &= inner_files;
  const Bitboard pairs = discs & shift<Step>(discs);
  Bitboard found = discs & shift<Step>(from);
  found |= discs & shift<Step>(found);
  found |= pairs & shift<2 * Step>(found);
  return found | (pairs & shift<2 * Step>(found));
}

template <int Step>
constexpr Bitboard enclosed(Bitboard move, Bitboard mine, Bitboard theirs) {
  const Bitboard found = line<Step>(move, theirs);
  return (shift<Step>(found) & mine) != 0 ? found : 0;
}

template <int... Steps>
struct Directions {
  static constexpr Bitboard line_ends(Bitboard mine, Bitboard theirs) {
    return (shift<Steps>(line<Steps>(mine, theirs)) | ...);
  }
  static constexpr Bitboard flips(Bitboard move, Bitboard mine, Bitboard theirs) {
    return (enclosed<Steps>(move, mine, theirs) | ...);
  }
};

using AllDirections = Directions<1, -1, 7, -7, 8, -8, 9, -9>;

}  // namespace detail

// The discs as the player to move sees them. Copy it freely in a search.
struct Position {
  static constexpr std::string_view game = "reversi";

  Bitboard mine = 0;
  Bitboard theirs = 0;

  // Black to move.
  static constexpr Position start() { return {0x0000000810000000, 0x0000001008000000}; }

  // A view: 64 squares from a1 to h8 (X black, O white, - empty), a space, and who moves (X or O).
  static Position parse(std::string_view text) {
    const std::string_view squares = text.substr(0, 64);
    if (text.size() < 66 || squares.find_first_not_of("XO-") != std::string_view::npos ||
        text[64] != ' ' || (text[65] != 'X' && text[65] != 'O')) {
      throw Error(Error::BadData, quote(text) + " is not 64 of X, O and -, a space, and X or O");
    }
    Position position;
    for (std::size_t index = 0; index < squares.size(); ++index) {
      if (squares[index] == '-') continue;
      (squares[index] == text[65] ? position.mine : position.theirs) |= Bitboard{1} << index;
    }
    return position;
  }

  [[nodiscard]] constexpr Squares empties() const { return {~(mine | theirs)}; }

  [[nodiscard]] constexpr Squares legal_moves() const {
    return {detail::AllDirections::line_ends(mine, theirs) & empties().bits};
  }

  // The discs that a move on an empty square turns over.
  [[nodiscard]] constexpr Squares flips(Square move) const {
    return {detail::AllDirections::flips(move.bit(), mine, theirs)};
  }

  // After a legal move, as the opponent sees it.
  [[nodiscard]] constexpr Position play(Square move) const {
    const Bitboard flipped = flips(move).bits;
    return {theirs ^ flipped, mine | flipped | move.bit()};
  }

  [[nodiscard]] constexpr Position pass() const { return {theirs, mine}; }

  [[nodiscard]] constexpr bool must_pass() const {
    return legal_moves().empty() && !pass().legal_moves().empty();
  }

  [[nodiscard]] constexpr bool is_over() const {
    return legal_moves().empty() && pass().legal_moves().empty();
  }

  [[nodiscard]] constexpr int disc_lead() const {
    return std::popcount(mine) - std::popcount(theirs);
  }

  // The lead at the end of a game, where the empty squares go to the winner.
  [[nodiscard]] constexpr int final_lead() const {
    const int lead = disc_lead();
    if (lead == 0) return 0;
    return lead > 0 ? lead + empties().size() : lead - empties().size();
  }

  friend constexpr bool operator==(Position, Position) = default;
};

}  // namespace arbiter::reversi
