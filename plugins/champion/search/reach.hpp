#pragma once

#include <array>
#include <compare>

#include "champion/board.hpp"

namespace arbiter::champion {

// How many standard deviations ProbCut demands at each level of caution. The level after the last
// prunes nothing.
inline constexpr std::array probcut_deviations{1.2, 1.7, 2.4};
inline constexpr int full_caution = probcut_deviations.size();

// How thoroughly a position is searched. A pass costs no depth, so a depth equal to the number of
// empty squares reaches the end of the game, and with full caution gives the exact score.
struct Reach {
  int depth = 0;
  int caution = 0;

  [[nodiscard]] constexpr Reach below() const { return {depth - 1, caution}; }
  [[nodiscard]] constexpr bool covers(Reach other) const {
    return depth >= other.depth && caution >= other.caution;
  }

  friend constexpr bool operator==(const Reach&, const Reach&) = default;
};

// A search returns the true score if that lies strictly inside its window, and otherwise a bound.
struct Window {
  Score alpha = -infinite_score;
  Score beta = infinite_score;

  [[nodiscard]] constexpr Window negated() const { return {-beta, -alpha}; }
};

// The best move that a search saw, and its score.
struct alignas(8) Choice {
  Score score = -infinite_score;
  int square = no_square;

  constexpr void consider(Choice other) {
    if (other.score > score) *this = other;
  }
};

}  // namespace arbiter::champion
