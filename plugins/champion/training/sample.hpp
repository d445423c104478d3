#pragma once

#include <cmath>
#include <cstdint>

#include <arbiter/random.hpp>

#include "champion/board.hpp"
#include "champion/eval/network.hpp"

namespace arbiter::champion {

// One square of a set that is not empty.
inline int random_square(Bitboard squares, Random& random) {
  return random.pick(reversi::Squares{squares}).index;
}

// A position and the score that the network should give it.
struct Sample {
  Board board;
  float discs;
  std::uint16_t own_moves;
  std::uint16_t rival_moves;

  [[nodiscard]] Context context() const { return {board.empties(), own_moves, rival_moves}; }

  [[nodiscard]] bool is_sound() const {
    return (board.own & board.rival) == 0 && board.empties() > 0 &&
           board.empties() <= opening_board.empties() && std::abs(discs) <= square_count;
  }
};

}  // namespace arbiter::champion
