#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/board.hpp"
#include "champion/eval/patterns.hpp"

namespace arbiter::champion {

inline constexpr std::size_t channel_count = 32;

// Rotating the board a quarter turn moves every channel on by this many places.
inline constexpr std::size_t channels_per_rotation = channel_count / rotation_count;

inline constexpr int max_counted_moves = 23;

// What the network is told besides the patterns.
struct Context {
  int empties = 0;
  int own_moves = 0;
  int rival_moves = 0;

  [[nodiscard]] constexpr int own_row() const { return std::min(own_moves, max_counted_moves); }
  [[nodiscard]] constexpr int rival_row() const { return std::min(rival_moves, max_counted_moves); }
};

// The evaluation in fixed point. Each feature selects a row of channels, and the rows are summed.
// The head for the number of empty squares then scores the sum:
//
//     score = bias + sum . (linear + square * sum)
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

  using Row = std::array<std::int8_t, channel_count>;
  using Channels = std::array<std::int16_t, channel_count>;

  struct alignas(64) Head {
    Channels start;  // of the sum
    Channels linear;
    Channels square;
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
