#pragma once

#include <algorithm>
#include <cstdint>

#include <arbiter/random.hpp>

#include "champion/engine.hpp"

namespace arbiter::champion {

inline const Weights& shipped_weights() {
  static const Weights weights = Weights::load(CHAMPION_WEIGHTS);
  return weights;
}

// Random play by the SDK's rules, until that many squares are empty or the game is over.
inline Board played_board(std::uint64_t seed, int empties) {
  Random random(seed);
  auto position = reversi::Position::start();
  while (position.empties().size() > empties && !position.is_over()) {
    position =
        position.must_pass() ? position.pass() : position.play(random.pick(position.legal_moves()));
  }
  return Board::of(position);
}

// Discs strewn at random, often nearly all of one side: rich in passes, early ends and wipe-outs.
inline Board strewn_board(std::uint64_t seed, int empties) {
  Random random(seed);
  Bitboard filled = ~Bitboard{0};
  while (count(~filled) < empties) filled &= ~bit(static_cast<int>(random.below(square_count)));
  Bitboard few = random();
  for (auto thinnings = random.below(5); thinnings > 0; --thinnings) few &= random();
  const Board board{filled & few, filled & ~few};
  return random.below(2) == 0 ? board : board.passed();
}

inline int minimax(reversi::Position position) {
  if (position.is_over()) return position.final_lead();
  if (position.must_pass()) return -minimax(position.pass());
  int best = -square_count;
  for (const reversi::Square move : position.legal_moves()) {
    best = std::max(best, -minimax(position.play(move)));
  }
  return best;
}

}  // namespace arbiter::champion
