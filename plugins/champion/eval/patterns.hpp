#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "champion/board.hpp"

namespace arbiter::champion {

// All that the network is told of a position.
struct Outlook {
  Board board;
  Bitboard moves;
  Bitboard threats;  // The moves that the rival would have after a pass.
};

// The groups of squares that the network reads. Each is also read in its three other rotations.
inline constexpr auto shapes = std::to_array<std::string_view>({
    // Disc shapes. A square's digit is 0 for the mover's disc, 1 if empty and 2 for the rival's.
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
    // Access shapes. The digit is 0 for any disc. For an empty square it is 1, plus 1 if the mover
    // may play there, plus 2 if the rival may.
    "a1b1a2b2c1a3",
    "b1g1c1f1d1e1",
    "b2g2c2f2d2e2",
    "a1h1b2g2b1g1",
});

inline constexpr std::size_t disc_shape_count = 12;
inline constexpr std::size_t rotation_count = 4;
inline constexpr std::size_t feature_count = shapes.size() * rotation_count;

constexpr bool reads_discs(std::size_t shape) { return shape < disc_shape_count; }
constexpr std::size_t digit_base(std::size_t shape) { return reads_discs(shape) ? 3 : 5; }
constexpr std::size_t digit_count(std::size_t shape) { return shapes[shape].size() / 2; }

// The square that gives one of a shape's digits. Place 0 is the least significant.
constexpr int digit_square(std::size_t shape, std::size_t rotation, std::size_t place) {
  const std::string_view name = shapes[shape].substr(2 * (digit_count(shape) - 1 - place));
  int square = (name[0] - 'a') + 8 * (name[1] - '1');
  for (; rotation > 0; --rotation) square = 8 * (square % 8) + 7 - square / 8;
  return square;
}

constexpr std::size_t place_value(std::size_t shape, std::size_t place) {
  return place == 0 ? 1 : digit_base(shape) * place_value(shape, place - 1);
}

// Where each shape's configurations begin in one table of them all; the last is the table's size.
inline constexpr auto shape_offsets = [] {
  std::array<std::size_t, shapes.size() + 1> offsets{};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    offsets[shape + 1] = offsets[shape] + place_value(shape, digit_count(shape));
  }
  return offsets;
}();

// Each shape's configuration in each rotation, as the number that its digits spell.
struct alignas(64) Features {
  std::array<std::uint16_t, feature_count> values;

  static constexpr std::size_t slot(std::size_t shape, std::size_t rotation) {
    return shape * rotation_count + rotation;
  }

  // The row of the network's table that one feature selects.
  [[nodiscard]] constexpr std::size_t row(std::size_t shape, std::size_t rotation) const {
    return shape_offsets[shape] + values[slot(shape, rotation)];
  }

  template <std::size_t FirstShape = 0, std::size_t EndShape = shapes.size()>
  [[gnu::always_inline]] constexpr void add(const Features& other) {
    for (std::size_t i = slot(FirstShape, 0); i < slot(EndShape, 0); ++i) {
      values[i] = static_cast<std::uint16_t>(values[i] + other.values[i]);
    }
  }

  friend constexpr bool operator==(const Features&, const Features&) = default;
};

// What a digit of 1 adds to the features, for each subset of each four squares in a row.
inline constexpr auto nibble_values = [] {
  std::array<std::array<Features, 16>, square_count / 4> nibbles{};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      for (std::size_t place = 0; place < digit_count(shape); ++place) {
        const int square = digit_square(shape, rotation, place);
        nibbles[square / 4][bit(square % 4)].values[Features::slot(shape, rotation)] =
            static_cast<std::uint16_t>(place_value(shape, place));
      }
    }
  }
  for (auto& subsets : nibbles) {
    for (std::size_t subset = 1; subset < subsets.size(); ++subset) {
      const std::size_t rest = subset & (subset - 1);
      if (rest == 0) continue;
      subsets[subset] = subsets[rest];
      subsets[subset].add(subsets[subset ^ rest]);
    }
  }
  return nibbles;
}();

[[gnu::always_inline]] constexpr Features features_of(const Outlook& outlook) {
  Features ones{};
  Features twos{};
  for (std::size_t nibble = 0; nibble < nibble_values.size(); ++nibble) {
    const auto& subsets = nibble_values[nibble];
    const std::size_t shift = 4 * nibble;
    ones.add(subsets[(outlook.board.empty() >> shift) % 16]);
    twos.add<0, disc_shape_count>(subsets[(outlook.board.rival >> shift) % 16]);
    ones.add<disc_shape_count>(subsets[(outlook.moves >> shift) % 16]);
    twos.add<disc_shape_count>(subsets[(outlook.threats >> shift) % 16]);
  }
  ones.add(twos);
  ones.add(twos);
  return ones;
}

}  // namespace arbiter::champion
