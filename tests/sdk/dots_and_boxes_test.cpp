#include <gmock/gmock.h>

#include "sdk/playing.hpp"

namespace arbiter::dots_and_boxes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing_games::play;
using testing_games::refusal;

TEST(DotsAndBoxes, ClosingABoxMovesAgain) {
  const auto state = play("dots-and-boxes", "a1-b1 a1-a2 a2-b2 b1-b2");
  EXPECT_EQ(state->mover().seat, Seat{1});
  EXPECT_THAT(state->outcome().scores, ElementsAre(0, 1));
}

TEST(DotsAndBoxes, OneLineCanCloseTwoBoxes) {
  const auto state =
      play("dots-and-boxes", "a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 b1-b2", {{"size", "2x1"}});
  EXPECT_THAT(state->outcome().scores, ElementsAre(2, 0));
  EXPECT_EQ(state->outcome().winner, Seat{0});
}

TEST(DotsAndBoxes, ALineMayBeNamedFromEitherEnd) {
  for (const char* typed : {"J10-J9", "j9 j10", "j10j9"}) {
    EXPECT_EQ(play("dots-and-boxes", "", {{"size", "9"}})->apply(typed).text, "j9-j10");
  }
  EXPECT_THAT(refusal(*play("dots-and-boxes", ""), "a1-b2"), HasSubstr("neighbouring"));
  EXPECT_THAT(refusal(*play("dots-and-boxes", ""), "f1-g1"), HasSubstr("off the board"));
}

TEST(DotsAndBoxes, TheSizeIsFromOneToNineEachWay) {
  EXPECT_EQ(play("dots-and-boxes", "")->legal_moves().size(), 60U);
  EXPECT_EQ(play("dots-and-boxes", "", {{"size", "3X2"}})->legal_moves().size(), 17U);
  for (const char* size : {"0", "10x3", "3x", "x", "", "-1", "3x3x3"}) {
    EXPECT_THROW(play("dots-and-boxes", "", {{"size", size}}), Error) << size;
  }
}

}  // namespace
}  // namespace arbiter::dots_and_boxes
