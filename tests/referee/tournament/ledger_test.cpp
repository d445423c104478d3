#include "tournament/ledger.hpp"

#include <gmock/gmock.h>

namespace arbiter::tournament {
namespace {

using testing::ElementsAre;

TEST(Ledger, CountsAPairOnceWhicheverOfItsGamesComesFirst) {
  Ledger ledger(2);
  ledger.add(game_between(0, 1, 1, 2), {.winner = 1, .fingerprint = 1});
  EXPECT_THAT(ledger.meeting(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 0, 0));
  ledger.add(game_between(0, 1, 0, 2), {.fingerprint = 2});
  EXPECT_THAT(ledger.meeting(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 1, 0));
  EXPECT_THAT(ledger.meeting(1, 0).evidence.pairs, ElementsAre(0, 1, 0, 0, 0));
}

TEST(Ledger, ScoresCopiesButDoesNotTakeThemAsEvidence) {
  Ledger ledger(2);
  for (int game = 0; game < 10; ++game) {
    ledger.add(game_between(0, 1, game, 10), {.winner = game % 2, .fingerprint = 7});
  }
  EXPECT_EQ(ledger.tally(0).wins(), 10);
  EXPECT_EQ(ledger.copies(), 8);
  EXPECT_THAT(ledger.meeting(0, 1).evidence.pairs, ElementsAre(0, 0, 0, 0, 1));
}

TEST(Ledger, ComparesLonePlayersDealByDealAndAForfeitLosesToAnyScore) {
  Ledger ledger(3);
  ledger.add({.seats = {2, nobody}},
             {.ending = v1::ENDING_CRASH, .forfeiter = 0, .scores = {9, 0}});
  ledger.add({.seats = {0, nobody}}, {.scores = {-5, 0}});
  ledger.add({.seats = {1, nobody}}, {.scores = {-2, 0}});
  EXPECT_EQ(ledger.tally(1).wins(), 2);
  EXPECT_EQ(ledger.tally(0).wins(), 1);
  EXPECT_EQ(ledger.tally(0).mean(), -5);
  EXPECT_EQ(ledger.tally(2).crashes(), 1);
  EXPECT_FALSE(ledger.tally(2).has_mean());
}

}  // namespace
}  // namespace arbiter::tournament
