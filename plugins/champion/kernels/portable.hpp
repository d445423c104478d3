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

  static Score evaluate(const Network& network, const Features& features, Context context) {
    const Network::Channels sum = sum_rows(network, features, context);
    const Network::Head& head = network.heads[context.empties];
    // The numbers wrap, as in the vector instructions, so that no weights can overflow them.
    std::uint32_t output = head.bias;
    for (std::size_t i = 0; i < channel_count; ++i) {
      const auto shifted = static_cast<std::int16_t>(sum[i] << Network::square_shift);
      const int curve = (shifted * head.square[i] + (1 << 14)) >> 15;
      output += sum[i] * static_cast<std::int16_t>(head.linear[i] + curve);
    }
    return Network::to_score(static_cast<std::int32_t>(output));
  }

 private:
  static Network::Channels sum_rows(const Network& network, const Features& features,
                                    Context context) {
    Network::Channels sum{};
    for (std::size_t i = 0; i < channel_count; ++i) {
      sum[i] = static_cast<std::int16_t>(network.heads[context.empties].start[i] +
                                         network.by_own_moves[context.own_row()][i] +
                                         network.by_rival_moves[context.rival_row()][i]);
    }
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const Network::Row& row = network.rows[features.row(shape, rotation)];
        for (std::size_t i = 0; i < channel_count; ++i) {
          sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
        }
      }
      std::ranges::rotate(sum, sum.begin() + channels_per_rotation);
    }
    return sum;
  }
};

}  // namespace arbiter::champion
