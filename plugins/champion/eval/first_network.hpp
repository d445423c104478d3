#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/eval/network.hpp"

namespace arbiter::champion {

// The network in format 1 of the file of weights. It has half the channels, the disc shapes alone,
// and no parabola for the parts.
struct FirstNetwork {
  static constexpr std::size_t channel_count = 32;

  using Row = std::array<std::int8_t, channel_count>;
  using Channels = std::array<std::int16_t, channel_count>;

  struct alignas(64) Head {
    Channels start;
    Channels linear;
    Channels square;
    std::int32_t bias;
  };

  std::array<Head, square_count> heads;
  std::array<Channels, max_counted_moves + 1> by_own_moves;
  std::array<Channels, max_counted_moves + 1> by_rival_moves;
  std::array<Row, shape_offsets[disc_shape_count]> rows;
};

// Copies every weight of `first` into a network of zeros. The scores are then the same, unless two
// rows add up to more than a byte holds.
void migrate(const FirstNetwork& first, Network& network);

}  // namespace arbiter::champion
