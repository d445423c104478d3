#pragma once

#include <array>

#include "champion/eval/network.hpp"

namespace arbiter::champion {

// `Network` in floating point, as training needs it.
struct Model {
  using Channels = std::array<float, channel_count>;

  struct Parabola {
    Channels linear;
    Channels square;
  };

  struct alignas(64) Head {
    Channels start;
    Parabola whole;
    Parabola part;
    float bias;
  };

  std::array<Head, square_count> heads;
  std::array<Channels, max_counted_moves + 1> by_own_moves;
  std::array<Channels, max_counted_moves + 1> by_rival_moves;
  std::array<Channels, shape_offsets.back()> rows;
};

// Sets the model to go on from a network. A channel that the network does not use, as is true of
// all in a new one, gets the starting values that training needs.
void resume(const Network& network, Model& model);

void quantize(const Model& model, Network& network);

}  // namespace arbiter::champion
