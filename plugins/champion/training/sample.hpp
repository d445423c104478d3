#pragma once

#include <vector>

#include <arbiter/random.hpp>

#include "champion/board.hpp"

namespace arbiter::champion {

// One square of a set that is not empty.
inline int random_square(Bitboard squares, Random& random) {
  return random.pick(reversi::Squares{squares}).index;
}

// A position and the score that the network should give it.
struct Sample {
  Board board;
  float discs;
};

using Samples = std::vector<Sample>;

}  // namespace arbiter::champion
