#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "champion/board.hpp"

namespace arbiter::champion {

// The groups of squares that the network reads. Each is also read in its three other rotations.
inline constexpr auto shapes = std::to_array<std::string_view>({
    "b2g2a1h1b1g1c1f1d1e1",
    "a2b2c2d2e2f2g2h2",
    "a3b3c3d3e3f3g3h3",
    "a4b4c4d4e4f4g4h4",
    "a1b1a2b2c1a3c2b3c3",
    "a1b1c1d1a2b2c2d2",
    "a1a2a3a4b1b2b3b4",
    "c1d1e1f1c2d2e2f2",
    "a1b2c3d4e5f6g7h8",
    "b1c2d3e4f5g6h7",
    "c1d2e3f4g5h6",
    "d1e2f3g4h5e1f2g3h4",
});

inline constexpr std::size_t rotation_count = 4;
inline constexpr std::size_t feature_count = shapes.size() * rotation_count;

constexpr std::size_t configuration_count(std::string_view shape) {
  std::size_t configurations = 1;
  for (std::size_t i = 0; i < shape.size(); i += 2) configurations *= 3;
  return configurations;
}

// Where each shape's configurations begin in one table of them all; the last is the table's size.
inline constexpr auto shape_offsets = [] {
  std::array<std::size_t, shapes.size() + 1> offsets{};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    offsets[i + 1] = offsets[i] + configuration_count(shapes[i]);
  }
  return offsets;
}();

// Each shape's configuration in each rotation, as a number in base 3 whose digits are 0 for the
// mover's disc, 1 for an empty square and 2 for the rival's. Changing sides is then a subtraction.
struct alignas(32) Features {
  std::array<std::uint16_t, feature_count> values{};

  static constexpr std::size_t slot(std::size_t shape, std::size_t rotation) {
    return shape * rotation_count + rotation;
  }

  // The row of the network's table that one feature selects.
  [[nodiscard]] constexpr std::size_t row(std::size_t shape, std::size_t rotation) const {
    return shape_offsets[shape] + values[slot(shape, rotation)];
  }

  constexpr void add(const Features& other, int times) {
    for (std::size_t i = 0; i < feature_count; ++i) {
      values[i] = static_cast<std::uint16_t>(values[i] + times * other.values[i]);
    }
  }

  friend constexpr bool operator==(const Features&, const Features&) = default;
};

// What one step of a square's digit adds to each feature. `no_square` adds nothing.
inline constexpr auto digit_weights = [] {
  std::array<Features, square_count + 1> weights{};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    std::size_t weight = configuration_count(shapes[shape]);
    for (std::size_t i = 0; i < shapes[shape].size(); i += 2) {
      weight /= 3;
      int square = (shapes[shape][i] - 'a') + 8 * (shapes[shape][i + 1] - '1');
      for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
        weights[square].values[Features::slot(shape, rotation)] =
            static_cast<std::uint16_t>(weight);
        square = 8 * (square % 8) + 7 - square / 8;
      }
    }
  }
  return weights;
}();

inline constexpr Features empty_features = [] {
  Features features;
  for (const Features& weights : digit_weights) features.add(weights, 1);
  return features;
}();

// The sum of `digit_weights` over each subset of each four squares in a row.
inline constexpr auto nibble_weights = [] {
  std::array<std::array<Features, 16>, square_count / 4> weights{};
  for (int nibble = 0; nibble < square_count / 4; ++nibble) {
    for (Bitboard subset = 1; subset < 16; ++subset) {
      weights[nibble][subset] = weights[nibble][subset & (subset - 1)];
      weights[nibble][subset].add(digit_weights[4 * nibble + first_square(subset)], 1);
    }
  }
  return weights;
}();

[[gnu::always_inline]] constexpr Features features_of(Board board) {
  Features features = empty_features;
  for (const auto& weights : nibble_weights) {
    features.add(weights[board.own % 16], -1);
    features.add(weights[board.rival % 16], 1);
    board = {board.own / 16, board.rival / 16};
  }
  return features;
}

[[gnu::always_inline]] constexpr Features features_after_pass(const Features& before) {
  Features features;
  features.add(empty_features, 2);
  features.add(before, -1);
  return features;
}

[[gnu::always_inline]] constexpr Features features_after(const Features& before, int square,
                                                         Bitboard flips) {
  // Four at a time is nearly always one round, so the branch is predicted.
  Features flipped;
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) flipped.add(digit_weights[pop_square(flips)], 1);
  } while (flips != 0);
  Features features = features_after_pass(before);
  features.add(digit_weights[square], 1);
  features.add(flipped, 2);
  return features;
}

}  // namespace arbiter::champion
