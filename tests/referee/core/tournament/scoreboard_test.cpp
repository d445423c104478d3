#include "tournament/scoreboard.hpp"

#include <gmock/gmock.h>

#include <arbiter/random.hpp>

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

TEST(Scoreboard, TakesAGameAsEvidenceOnceWhenOnlyItsReturnGameVariesInAnyOrder) {
  // The first game of deal 1 repeats that of deal 0, and its second game comes again in deal 2.
  const std::array<std::uint64_t, 8> fingerprints = {1, 2, 1, 3, 4, 3, 5, 6};
  const std::array winners = {0, 1, 0, 0, 1, 0, 0, 0};
  std::vector order = {0, 1, 2, 3, 4, 5, 6, 7};
  Random random(1);
  for (int round = 0; round < 50; ++round, random.shuffle(order)) {
    Scoreboard scoreboard(2);
    for (const int game : order) {
      scoreboard.add(game_between(0, 1, game, 8),
                     {.winner = winners.at(game), .fingerprint = fingerprints.at(game)});
    }
    EXPECT_EQ(scoreboard.copies(), 2);
    EXPECT_THAT(scoreboard.head_to_head(0, 1).evidence.pairs, ElementsAre(0, 0, 1, 0, 1));
    EXPECT_THAT(scoreboard.program_evidence().at({0, 1}).pairs, ElementsAre(0, 0, 1, 0, 1));
  }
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
