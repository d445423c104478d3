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
  const Position position{numbered({1, 6, 10, 15}), numbered({22, 23, 31, 32, 21})};
  std::vector<Move> moves = position.legal_moves();
  EXPECT_GT(search.find_best(position, moves, 3, [] { return false; }), evaluate(position) + 50);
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
