// A class of deterministic Reversi players, as students write them: shallow searches, each with
// weights of its own.
#pragma once

#include <array>

#include <arbiter/random.hpp>

#include "ladder/search.hpp"

namespace searchers {

inline ladder::Level numbered(int number) {
  arbiter::Random random(number);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random.below(high - low + 1));
  };
  constexpr std::array depths = {1, 2, 1, 2, 1, 2, 1, 2, 1, 3};
  return {depths.at(number % depths.size()),
          {.disc = between(-2, 8),
           .corner = between(0, 120),
           .open_x_square = between(-10, 50),
           .other_x_square = between(-10, 30),
           .mobility = between(-2, 10)}};
}

// The first of the best moves.
inline ladder::Square choose(const ladder::Level& level, ladder::Position position) {
  ladder::Square best = *position.legal_moves().begin();
  int best_value = -ladder::beyond_any_score;
  for (const ladder::Square move : position.legal_moves()) {
    const int value = -ladder::alpha_beta(position.play(move), level.depth - 1, level.weights,
                                          -ladder::beyond_any_score, -best_value);
    if (value <= best_value) continue;
    best = move;
    best_value = value;
  }
  return best;
}

// What Black gets, from 0 to 2, when Black is to move.
inline int play(int black, int white, ladder::Position position) {
  const std::array levels = {numbered(black), numbered(white)};
  int mover = 0;
  for (; !position.is_over(); mover = 1 - mover) {
    position =
        position.must_pass() ? position.pass() : position.play(choose(levels.at(mover), position));
  }
  const int lead = mover == 0 ? position.final_lead() : -position.final_lead();
  return 1 + int{lead > 0} - int{lead < 0};
}

}  // namespace searchers
