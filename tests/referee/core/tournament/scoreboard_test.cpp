#include "tournament/scoreboard.hpp"

#include <gmock/gmock.h>

namespace arbiter::tournament {
namespace {

using testing::ElementsAre;

TEST(Scoreboard, CountsAPairOnceWhicheverOfItsGamesComesFirst) {
  Scoreboard scoreboard(2);
  scoreboard.add(game_between(0, 1, 1, 2), {.winner = 1, .fingerprint = 1});
  EXPECT_THAT(scoreboard.head_to_head(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 0, 0));
  scoreboard.add(game_between(0, 1, 0, 2), {.fingerprint = 2});
  EXPECT_THAT(scoreboard.head_to_head(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 1, 0));
  EXPECT_THAT(scoreboard.head_to_head(1, 0).evidence.pairs, ElementsAre(0, 1, 0, 0, 0));
}

TEST(Scoreboard, ScoresCopiesButDoesNotTakeThemAsEvidence) {
  Scoreboard scoreboard(2);
  for (int game = 0; game < 10; ++game) {
    scoreboard.add(game_between(0, 1, game, 10), {.winner = game % 2, .fingerprint = 7});
  }
  EXPECT_EQ(scoreboard.tally(0).wins(), 10);
  EXPECT_EQ(scoreboard.copies(), 8);
  EXPECT_THAT(scoreboard.head_to_head(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 0, 1));
}

TEST(Scoreboard, ComparesLonePlayersDealByDealAndAForfeitLosesToAnyScore) {
  Scoreboard scoreboard(3);
  scoreboard.add({.seats = {2, nobody}},
                 {.ending = v1::ENDING_CRASH, .forfeiter = 0, .scores = {9, 0}});
  scoreboard.add({.seats = {0, nobody}}, {.scores = {-5, 0}});
  scoreboard.add({.seats = {1, nobody}}, {.scores = {-2, 0}});
  EXPECT_EQ(scoreboard.tally(1).wins(), 2);
  EXPECT_EQ(scoreboard.tally(0).wins(), 1);
  EXPECT_EQ(scoreboard.tally(0).mean(), -5);
  EXPECT_EQ(scoreboard.tally(2).crashes(), 1);
  EXPECT_FALSE(scoreboard.tally(2).has_mean());
}

}  // namespace
}  // namespace arbiter::tournament
