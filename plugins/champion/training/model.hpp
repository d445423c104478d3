#pragma once

#include <array>
#include <cstddef>

#include "champion/eval/network.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

// `Network` in floating point, as training needs it.
struct Model {
  using Channels = std::array<float, channel_count>;

  struct alignas(64) Head {
    Channels start;
    Channels linear;
    Channels square;
    float bias;
  };

  std::array<Head, square_count> heads;
  std::array<Channels, max_counted_moves + 1> by_own_moves;
  std::array<Channels, max_counted_moves + 1> by_rival_moves;
  std::array<Channels, shape_offsets.back()> rows;
};

// Gives a model of zeros the starting values that training needs.
void randomize(Model& model, Random& random);

void quantize(const Model& model, Network& network);

}  // namespace arbiter::champion
