#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/board.hpp"
#include "champion/eval/patterns.hpp"

namespace arbiter::champion {

inline constexpr std::size_t channel_count = 64;

// Rotating the board a quarter turn moves every channel on by this many places.
inline constexpr std::size_t channels_per_rotation = channel_count / rotation_count;

inline constexpr int max_counted_moves = 23;

// The row that stands for a side's number of moves.
constexpr int mobility_row(Bitboard moves) { return std::min(count(moves), max_counted_moves); }

// The evaluation in fixed point. Each feature selects a row of channels. The rows of one rotation
// add up to a part, and the four parts to the whole. The head for the number of empty squares
// scores each of these five sums by a parabola:
//
//     sum . (linear + square * sum)
//
// The squared term lets every pair of patterns interact, for two more instructions.
struct Network {
  // What stands for 1.0 in each kind of number.
  static constexpr int channel_unit = 256;
  static constexpr int linear_unit = 2048;
  static constexpr int square_unit = 16384;

  // `square * sum` is computed by `vpmulhrsw`, which divides by 2^15, from the sum shifted by this.
  static constexpr int square_shift = 4;
  static_assert((square_unit * channel_unit << square_shift) >> 15 == linear_unit);

  // An output of 1.0 is this many discs.
  static constexpr int output_discs = 16;
  static constexpr int output_shift = 9;
  static_assert((channel_unit * linear_unit) >> output_shift == output_discs * disc);

  // A channel of the first half and one of the second take turns, so that a vector of either half
  // is one instruction away. Rows are added in twos, as bytes that saturate, before that.
  struct Row {
    std::array<std::int8_t, channel_count> bytes;

    static constexpr std::size_t size() { return channel_count; }
    std::int8_t& operator[](std::size_t channel) { return bytes[place(channel)]; }
    std::int8_t operator[](std::size_t channel) const { return bytes[place(channel)]; }

    static constexpr std::size_t place(std::size_t channel) {
      return channel % (channel_count / 2) * 2 + channel / (channel_count / 2);
    }
  };

  using Channels = std::array<std::int16_t, channel_count>;

  struct Parabola {
    Channels linear;
    Channels square;
  };

  struct alignas(64) Head {
    Channels start;  // of the whole
    Parabola whole;
    Parabola part;
    std::int32_t bias;
  };

  std::array<Head, square_count> heads;
  std::array<Channels, max_counted_moves + 1> by_own_moves;
  std::array<Channels, max_counted_moves + 1> by_rival_moves;
  std::array<Row, shape_offsets.back()> rows;

  // Only a finished game may score as a wipe-out.
  static constexpr Score to_score(std::int32_t output) {
    return std::clamp(output >> output_shift, 1 - max_score, max_score - 1);
  }
};

}  // namespace arbiter::champion
