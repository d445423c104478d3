#include <algorithm>
#include <set>
#include <vector>

#include <gtest/gtest.h>

#include "ladder/search.hpp"

namespace ladder {
namespace {

int minimax(Position position, int depth, const Weights& weights) {
  if (depth == 0 || position.is_over()) return score(position, weights);
  if (position.must_pass()) return -minimax(position.pass(), depth, weights);
  int best = -beyond_any_score;
  for (const Square move : position.legal_moves()) {
    best = std::max(best, -minimax(position.play(move), depth - 1, weights));
  }
  return best;
}

std::vector<Position> turns_of_a_random_game(arbiter::Random& random) {
  std::vector<Position> turns;
  for (Position position = Position::start(); !position.is_over();) {
    if (position.must_pass()) position = position.pass();
    turns.push_back(position);
    position = position.play(random.pick(position.legal_moves()));
  }
  return turns;
}

TEST(Ladder, AlphaBetaGivesTheValueAndAMoveOfPlainMinimax) {
  arbiter::Random random(1);
  for (int number = 2; number <= 9; ++number) {
    const Level level = Level::numbered(number);
    for (const Position position : turns_of_a_random_game(random)) {
      const int value = minimax(position, level.depth, level.weights);
      EXPECT_EQ(alpha_beta(position, level.depth, level.weights), value);
      const Position next = position.play(best_move(position, level, random));
      EXPECT_EQ(-minimax(next, level.depth - 1, level.weights), value);
    }
  }
}

TEST(Ladder, TheSeedBreaksTies) {
  std::set<int> first_moves;
  for (int seed = 0; seed < 40; ++seed) {
    arbiter::Random random(seed);
    first_moves.insert(best_move(Position::start(), Level::numbered(5), random).index);
  }
  EXPECT_EQ(first_moves.size(), 4U);
}

}  // namespace
}  // namespace ladder
