#include <gmock/gmock.h>

#include <arbiter/checkers/position.hpp>

namespace arbiter::checkers {
namespace {

using testing::ElementsAre;

Squares on(std::initializer_list<int> numbers) {
  Squares squares;
  for (const int number : numbers) squares = squares.with(Square::numbered(number));
  return squares;
}

std::vector<std::string> moves_of(const Position& position) {
  return texts_of(position.legal_moves());
}

TEST(Checkers, ACaptureIsCompulsoryAndGoesOnButNeedNotBeTheLongest) {
  EXPECT_THAT(moves_of({on({1, 2, 4}), on({6, 14, 15})}),
              ElementsAre("1x10x17", "1x10x19", "2x9x18"));
  EXPECT_THAT(moves_of({on({1, 2}), on({6, 14})}), ElementsAre("1x10x17", "2x9x18"));
  EXPECT_THAT(moves_of({on({1, 2}), on({6, 15})}), ElementsAre("1x10x19", "2x9"));
}

TEST(Checkers, OnlyAKingGoesBackward) {
  EXPECT_THAT(moves_of({on({15}), on({10})}), ElementsAre("15-18", "15-19"));
  EXPECT_THAT(moves_of({on({15}), on({10}), on({15})}), ElementsAre("15x6"));
}

TEST(Checkers, BeingCrownedEndsACapture) {
  const Position man{on({22}), on({26, 27})};
  EXPECT_THAT(moves_of(man), ElementsAre("22x31"));
  EXPECT_EQ(man.play(man.legal_moves()[0]).kings, on({31}));
  EXPECT_THAT(moves_of({on({22}), on({26, 27}), on({22})}), ElementsAre("22x31x24"));
}

TEST(Checkers, AKingMayComeRoundToItsOwnSquare) {
  const Position king{on({2}), on({6, 7, 14, 15}), on({2, 7})};
  EXPECT_THAT(moves_of(king), ElementsAre("2x9x18x11x2", "2x11x18x9x2"));
  EXPECT_EQ(king.play(king.legal_moves()[0]), (Position{{}, on({2}), on({2}), false}));
}

TEST(Checkers, TheLongestCaptureTakesNine) {
  const Position king{on({4}), on({6, 7, 8, 14, 15, 16, 22, 23, 24}), on({4})};
  EXPECT_THAT(king.legal_moves(), testing::Contains(testing::ResultOf(
                                      [](const Move& move) { return move.captured().size(); }, 9)));
}

TEST(Checkers, FortyQuietMovesEachAreADraw) {
  Position position{on({1}), on({32}), on({1, 32})};
  int plies = 0;
  for (; !position.is_over(); ++plies) {
    const std::vector<Move> moves = position.legal_moves();
    position = position.play(position.black_moves ? moves.front() : moves.back());
  }
  EXPECT_EQ(plies, 80);
  EXPECT_FALSE(position.is_lost());

  const Position man{on({1}), on({32}), on({32}), true, 79};
  EXPECT_EQ(man.play(man.legal_moves()[0]).quiet, 0);
}

TEST(Checkers, ASideThatIsBlockedHasLost) {
  EXPECT_TRUE((Position{on({4}), on({8, 11})}.is_lost()));
  EXPECT_FALSE((Position{on({4}), on({8, 12})}.is_lost()));
}

TEST(Checkers, TheViewKeepsItsText) {
  const std::string text = "board=-b------W---------B-----------w- mover=w quiet=7";
  const Position position{on({9, 31}), on({2, 19}), on({9, 19}), false, 7};
  EXPECT_EQ(to_string(position), text);
  EXPECT_EQ(Position::parse(text), position);
}

}  // namespace
}  // namespace arbiter::checkers
