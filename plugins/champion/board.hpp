#pragma once

#include <bit>

#include <arbiter/reversi/position.hpp>

namespace arbiter::champion {

using reversi::Bitboard;
using reversi::corners;
using reversi::x_squares;

// A disc difference for the side to move, in 1/`disc` of a disc.
using Score = int;

inline constexpr int square_count = 64;
inline constexpr int no_square = square_count;
inline constexpr Score disc = 64;
inline constexpr Score max_score = square_count * disc;
inline constexpr Score infinite_score = max_score + 1;

constexpr Bitboard bit(int square) { return Bitboard{1} << square; }
constexpr int count(Bitboard squares) { return std::popcount(squares); }
constexpr int first_square(Bitboard squares) { return std::countr_zero(squares); }

// Removes the lowest square from a set and returns it, or `no_square` if there is none.
constexpr int pop_square(Bitboard& squares) {
  const int square = first_square(squares);
  squares &= squares - 1;
  return square;
}

// `reversi::Position` as the search needs it: left uninitialised in lists, and given its flips by a
// kernel.
struct Board {
  Bitboard own;
  Bitboard rival;

  static constexpr Board of(reversi::Position position) { return {position.mine, position.theirs}; }
  [[nodiscard]] constexpr reversi::Position position() const { return {own, rival}; }

  [[nodiscard]] constexpr Bitboard empty() const { return ~(own | rival); }
  [[nodiscard]] constexpr int empties() const { return count(empty()); }
  [[nodiscard]] constexpr Board passed() const { return {rival, own}; }

  [[nodiscard]] constexpr Board after(int square, Bitboard flips) const {
    return {rival ^ flips, own ^ flips ^ bit(square)};
  }

  // The result in whole discs if the game ended here, the empty squares going to the winner.
  [[nodiscard]] constexpr int final_discs() const { return position().final_lead(); }

  friend constexpr bool operator==(const Board&, const Board&) = default;
};

inline constexpr Board opening_board = Board::of(reversi::Position::start());

// Swaps files with ranks, leaving a1 and h8 in place.
constexpr Bitboard transposed(Bitboard squares) {
  const auto exchange = [&squares](Bitboard mask, int distance) {
    const Bitboard differing = (squares ^ (squares >> distance)) & mask;
    squares ^= differing ^ (differing << distance);
  };
  exchange(0x00aa00aa00aa00aa, 7);
  exchange(0x0000cccc0000cccc, 14);
  exchange(0x00000000f0f0f0f0, 28);
  return squares;
}

inline constexpr int symmetry_count = 8;

// One of the board's eight images; image 0 is the board itself.
constexpr Board image(Board board, int symmetry) {
  for (int step = 0; step < symmetry; ++step) {
    board = step % 2 == 0 ? Board{transposed(board.own), transposed(board.rival)}
                          : Board{__builtin_bswap64(board.own), __builtin_bswap64(board.rival)};
  }
  return board;
}

}  // namespace arbiter::champion
