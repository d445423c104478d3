#include <gtest/gtest.h>

#include "jumper/search.hpp"

namespace jumper {
namespace {

Move best_move(Search& search, const Position& position, int depth) {
  std::vector<Move> moves = position.legal_moves();
  for (int plies = 1; plies <= depth; ++plies) {
    search.find_best(position, moves, plies, [] { return false; });
  }
  return moves.front();
}

TEST(Jumper, GivesUpAManToTakeTwo) {
  Search search(12);
  const Position position{numbered({6, 7, 10, 15}), numbered({22, 23, 28, 29})};
  EXPECT_EQ(to_string(best_move(search, position, 2)), "15-18");
}

TEST(Jumper, TwoKingsDriveOneOutOfTheDoubleCorner) {
  Search search(18);
  Position position{numbered({1, 4}), numbered({32}), numbered({1, 4, 32})};
  while (!position.is_over()) position = position.play(best_move(search, position, 14));
  EXPECT_TRUE(position.is_lost());
  EXPECT_FALSE(position.black_moves);
}

}  // namespace
}  // namespace jumper
