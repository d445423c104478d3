#include "game/adaptive_level.hpp"

#include <gmock/gmock.h>

namespace arbiter {
namespace {

using testing::HasSubstr;

constexpr int levels = 9;

v1::GameRecord game_at(int level, char result) {
  v1::GameRecord game;
  game.set_level(level);
  if (result != 'D') game.mutable_result()->set_winner(result == 'W' ? 0 : 1);
  return game;
}

// Plays each of `results` (W, D or L) at whatever the level then is.
v1::Profile after(int level, std::string_view results) {
  v1::Profile profile = new_profile("ada", "reversi");
  set_level(profile, level, 0);
  for (const char result : results) add_game(profile, game_at(profile.level(), result), 0, levels);
  return profile;
}

TEST(Adaptive, FiveWinsInFiveMoveUpTwoAndThenOneInFiveMovesDown) {
  EXPECT_EQ(after(3, "WWWW").level(), 3);
  EXPECT_EQ(after(3, "WWWWW").level(), 5);
  const v1::Profile profile = after(3, "WWWWWWLLLL");
  EXPECT_EQ(profile.level(), 4);
  EXPECT_EQ(profile.wins(), 6);
  EXPECT_EQ(profile.last_effect(),
            "Down to level 4: you scored 1 of 5 at level 5, which is under 40%.");
}

TEST(Adaptive, ExactlySixtyOrFortyPercentStays) {
  EXPECT_EQ(after(3, "WWWLL").level(), 3);
  EXPECT_EQ(after(3, "WWLLL").level(), 3);
  EXPECT_EQ(after(3, "WWWLLW").level(), 4);
  EXPECT_EQ(after(3, "WWLLLL").level(), 2);
}

TEST(Adaptive, ADrawIsHalfAWin) {
  EXPECT_EQ(after(3, "WWDDL").level(), 3);
  EXPECT_EQ(after(3, "WWWDL").level(), 4);
  EXPECT_EQ(after(3, "WDLLL").level(), 2);
}

TEST(Adaptive, TheLevelStaysWithinOneToNine) {
  EXPECT_EQ(after(1, "LLLLLL").level(), 1);
  EXPECT_EQ(after(8, "WWWWW").level(), 9);
  EXPECT_EQ(after(9, "WWWWWW").level(), 9);
}

TEST(Adaptive, OnlyTheLastTenGamesCount) {
  const std::string losses(20, 'L');
  EXPECT_EQ(after(1, losses + "WWWWWW").level(), 1);
  EXPECT_EQ(after(1, losses + "WWWWWWW").level(), 2);
  EXPECT_EQ(after(1, losses).recent_size(), 10);
}

TEST(Adaptive, AnAssistedGameOrAChosenOpponentCountsInTheRecordAlone) {
  v1::Profile profile = after(3, "WWWW");
  v1::GameRecord assisted = game_at(3, 'W');
  assisted.set_assisted(true);
  add_game(profile, assisted, 0, levels);
  add_game(profile, game_at(0, 'W'), 0, levels);
  EXPECT_EQ(profile.level(), 3);
  EXPECT_EQ(profile.wins(), 6);
  EXPECT_EQ(profile.counted_size(), 4);
}

TEST(Adaptive, TheOutlookCountsTheWinsThatWouldMoveUp) {
  EXPECT_THAT(outlook(after(3, ""), levels), HasSubstr("5 wins in a row"));
  EXPECT_THAT(outlook(after(3, "WWWLL"), levels), HasSubstr("one more win"));
  EXPECT_THAT(outlook(after(9, ""), levels), HasSubstr("top level"));
}

TEST(Adaptive, TheOutlookSaysWhenEvenAWinMovesDown) {
  for (const std::string results : {"LLL", "LLLL", "DLLL", "WLLL", "WWLLL"}) {
    const std::string said = outlook(after(3, results), levels);
    const bool doomed = after(3, results + "W").level() < 3;
    EXPECT_EQ(said.ends_with("you go down to level 2, even if you win it."), doomed) << said;
  }
  EXPECT_THAT(outlook(after(1, "LLLL"), levels), HasSubstr("7 wins in a row"));
  EXPECT_EQ(after(1, "LLLLWWWWWWW").level(), 2);
}

}  // namespace
}  // namespace arbiter
