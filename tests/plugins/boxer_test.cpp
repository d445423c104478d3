#include <fstream>

#include <gtest/gtest.h>

#include <arbiter/random.hpp>

#include "boxer/solver.hpp"
#include "boxer/table.hpp"

namespace boxer {
namespace {

int solved_gain(Solver& solver, const Position& position) {
  const Coins coins(position);
  const auto verdict = solver.solve(coins, coins.moves(), 1, [] { return false; });
  return verdict ? verdict->gain : -100;
}

TEST(Boxer, TwoByTwoIsThreeToOneForTheFirstPlayer) {
  Solver solver;
  EXPECT_EQ(solved_gain(solver, {{2, 2}}), 3 - 1);
}

TEST(Boxer, ThreeByThreeIsSixToThreeForTheSecondPlayer) {
  std::ifstream table(BOXER_TABLE, std::ios::binary);
  EXPECT_EQ(tabled_gain(table, {tabled_size}), 3 - 6);
}

// The table tries every line, so this shows that the moves the search leaves out are never needed.
TEST(Boxer, TheSearchAgreesWithTheExhaustiveTable) {
  std::ifstream table(BOXER_TABLE, std::ios::binary);
  arbiter::Random random(1);
  Solver solver;
  for (int game = 0; game < 1500; ++game) {
    for (Position position{tabled_size}; !position.is_over();) {
      if (position.drawn.count() >= 8) {
        ASSERT_EQ(solved_gain(solver, position), tabled_gain(table, position))
            << to_string(position);
      }
      position = position.play(random.pick(position.legal_moves()));
    }
  }
}

TEST(Boxer, DeclinesTheLastTwoBoxesOfAChainToKeepControl) {
  // Two rows of five, each a chain. The top one has been opened and taken but for two boxes.
  const Position position = Position::parse(
      "size=5x2 lines=#########--#####------##### "
      "boxes=000------- mover=0");
  Coins coins(position);
  const auto verdict = Solver().solve(coins, coins.moves(), 1, [] { return false; });
  EXPECT_EQ(to_string(position.size.line_at(verdict.value_or(Solver::Verdict{}).string)), "f1-f2");
  EXPECT_EQ(rough_gain(coins), 5 - 2);
}

}  // namespace
}  // namespace boxer
