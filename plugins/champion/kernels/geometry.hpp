#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/board.hpp"

namespace arbiter::champion {

// Along a rank, a file and the two diagonals.
inline constexpr std::size_t axis_count = 4;
using PerAxis = std::array<Bitboard, axis_count>;

// The distance in bits between neighbours on each axis.
alignas(32) inline constexpr PerAxis axis_steps{1, 8, 9, 7};

// The squares that have a neighbour on both sides along each axis.
alignas(32) inline constexpr PerAxis axis_interiors{0x7e7e7e7e7e7e7e7e, 0x00ffffffffffff00,
                                                    0x007e7e7e7e7e7e00, 0x007e7e7e7e7e7e00};

// The squares seen from one square, towards higher and towards lower bits.
struct alignas(64) Rays {
  PerAxis up{};
  PerAxis down{};
};

constexpr Bitboard ray(int square, int file_step, int rank_step) {
  Bitboard squares = 0;
  for (int file = square % 8 + file_step, rank = square / 8 + rank_step;
       file >= 0 && file < 8 && rank >= 0 && rank < 8; file += file_step, rank += rank_step) {
    squares |= bit(8 * rank + file);
  }
  return squares;
}

inline constexpr auto rays = [] {
  std::array<Rays, square_count> all{};
  for (int from = 0; from < square_count; ++from) {
    all[from].up = {ray(from, 1, 0), ray(from, 0, 1), ray(from, 1, 1), ray(from, -1, 1)};
    all[from].down = {ray(from, -1, 0), ray(from, 0, -1), ray(from, -1, -1), ray(from, 1, -1)};
  }
  return all;
}();

inline constexpr auto quadrants = [] {
  std::array<Bitboard, square_count> all{};
  for (int square = 0; square < square_count; ++square) {
    all[square] = Bitboard{0x0f0f0f0f} << ((square & 4) + (square & 32));
  }
  return all;
}();

// The quadrants with an odd number of empty squares, where the mover can hope to play last.
constexpr Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const int corner : {0, 7, 56, 63}) {
    odd |= quadrants[corner] * static_cast<Bitboard>(count(empty & quadrants[corner]) & 1);
  }
  return odd;
}

}  // namespace arbiter::champion
