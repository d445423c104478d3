#pragma once

#include <algorithm>
#include <bit>

#include "champion/board.hpp"
#include "champion/eval/network.hpp"
#include "champion/kernels/geometry.hpp"
#include "champion/kernels/one_by_one.hpp"

namespace arbiter::champion {

// A kernel is the handful of operations in which a search spends its time. This one runs on any
// processor, and defines the results that the others must reproduce to the bit.
struct PortableOps {
  using SolverSteps = OneByOne<PortableOps>;

  static Bitboard moves(Board board) { return board.position().legal_moves().bits; }

  // The discs that a move on an empty square turns: none if it is illegal.
  static Bitboard flips(Board board, int square) { return board.position().flips({square}).bits; }

  // How many discs a move on the only empty square turns.
  static int last_flips(Bitboard own, int square) {
    return count(flips({own, ~own ^ bit(square)}, square));
  }

  // Rival discs that can never be turned: on every axis the line is full, or a neighbour is the
  // border or another such disc.
  static Bitboard stable_rivals(Board board) {
    PerAxis safe{};
    for (Bitboard empty = board.empty(); empty != 0;) {
      const Rays& open = rays[pop_square(empty)];
      for (std::size_t axis = 0; axis < axis_count; ++axis) {
        safe[axis] |= open.up[axis] | open.down[axis];
      }
    }
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      safe[axis] = ~(safe[axis] & axis_interiors[axis]);
    }
    for (Bitboard stable = 0;;) {
      Bitboard grown = board.rival;
      for (std::size_t axis = 0; axis < axis_count; ++axis) {
        grown &= safe[axis] | (stable << axis_steps[axis]) | (stable >> axis_steps[axis]);
      }
      if (grown == stable) return stable;
      stable = grown;
    }
  }

  static Features features(const Outlook& outlook) { return features_of(outlook); }

  // The numbers wrap, as in the vector instructions, so that no weights can overflow them.
  static Score evaluate(const Network& network, const Outlook& outlook, const Features& found) {
    const Network::Head& head = network.heads[outlook.board.empties()];
    Network::Channels whole = head.start;
    add(whole, network.by_own_moves[mobility_row(outlook.moves)]);
    add(whole, network.by_rival_moves[mobility_row(outlook.threats)]);
    std::uint32_t output = head.bias;
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      Network::Channels part{};
      for (std::size_t shape = 0; shape < shapes.size(); shape += 2) {
        add(part, network.rows[found.row(shape, rotation)],
            network.rows[found.row(shape + 1, rotation)]);
      }
      output += weigh(part, head.part);
      add(whole, part);
      std::ranges::rotate(whole, whole.begin() + channels_per_rotation);
    }
    return Network::to_score(static_cast<std::int32_t>(output + weigh(whole, head.whole)));
  }

 private:
  static void add(Network::Channels& sum, const Network::Row& first, const Network::Row& second) {
    std::array<std::int16_t, channel_count> both{};
    for (std::size_t i = 0; i < channel_count; ++i) {
      both[i] = std::clamp<std::int16_t>(
          static_cast<std::int16_t>(first.bytes[i] + second.bytes[i]), INT8_MIN, INT8_MAX);
    }
    constexpr std::size_t half = channel_count / 2;
    for (std::size_t i = 0; i < half; ++i) {
      sum[i] = static_cast<std::int16_t>(sum[i] + both[2 * i]);
      sum[half + i] = static_cast<std::int16_t>(sum[half + i] + both[2 * i + 1]);
    }
  }

  static void add(Network::Channels& sum, const Network::Channels& row) {
    for (std::size_t i = 0; i < channel_count; ++i) {
      sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
    }
  }

  static std::uint32_t weigh(const Network::Channels& sum, const Network::Parabola& parabola) {
    std::uint32_t output = 0;
    for (std::size_t i = 0; i < channel_count; ++i) {
      const auto shifted = static_cast<std::int16_t>(sum[i] << Network::square_shift);
      const int curve = (shifted * parabola.square[i] + (1 << 14)) >> 15;
      output += sum[i] * static_cast<std::int16_t>(parabola.linear[i] + curve);
    }
    return output;
  }
};

}  // namespace arbiter::champion
