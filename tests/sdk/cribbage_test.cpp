#include <gmock/gmock.h>

#include <arbiter/cribbage/scoring.hpp>
#include <arbiter/cribbage/view.hpp>

#include "sdk/playing.hpp"

namespace arbiter::cribbage {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing_games::play;
using testing_games::refusal;

std::vector<Card> cards_of(const std::string& list) {
  const std::string field = "cards=" + list;
  return Fields(field).list<Card>("cards", 8);
}

int pegged_by_last(const std::string& list) {
  Pile pile;
  int points = 0;
  for (const Card card : cards_of(list)) {
    points = pile.score(card).total();
    pile.lay(card);
  }
  return points;
}

TEST(Cribbage, ThePlayScoresCountsPairsAndRunsInAnyOrder) {
  EXPECT_EQ(pegged_by_last("7C,8D"), 2);
  EXPECT_EQ(pegged_by_last("KC,QD"), 0);
  EXPECT_EQ(pegged_by_last("5C,5D,5H"), 8);
  EXPECT_EQ(pegged_by_last("2C,2D,2H,2S"), 12);
  EXPECT_EQ(pegged_by_last("3C,6D,4H"), 0);
  EXPECT_EQ(pegged_by_last("3C,6D,4H,5S"), 4);
  EXPECT_EQ(pegged_by_last("2C,3D,3H,4S"), 0);
  EXPECT_EQ(pegged_by_last("QC,KD,AH"), 0);
  EXPECT_EQ(pegged_by_last("KC,QD,9H,2S"), 2);
}

TEST(Cribbage, ACribsFlushNeedsTheStarter) {
  const CardSet hearts = CardSet::of(cards_of("2H,4H,8H,QH"));
  EXPECT_EQ(score_hand(hearts, *Card::parse("KS"), Show::Hand).flush, 4);
  EXPECT_EQ(score_hand(hearts, *Card::parse("KS"), Show::Crib).flush, 0);
  EXPECT_EQ(score_hand(hearts, *Card::parse("KH"), Show::Crib).flush, 5);
}

// South keeps K Q 9 8, North keeps T 7 2 A, and the starter is a jack.
const std::string discarded = "KC,QC,9D,8D,3S,4S,TH,7H,2C,AC,6S,6D,JS 3S 4S 6S 6D ";

TEST(Cribbage, AJackAsStarterGivesTheDealerTwo) {
  EXPECT_THAT(play("cribbage", discarded)->outcome().scores, ElementsAre(0, 2));
}

TEST(Cribbage, AfterAGoTheOtherPlaysOnAndTakesAPoint) {
  const auto state = play("cribbage", discarded + "KC 7H 9D");
  EXPECT_THAT(refusal(*state, "TH"), HasSubstr("past 31"));
  EXPECT_THAT(refusal(*state, "go"), HasSubstr("a card to play"));
  state->apply("2C");
  EXPECT_EQ(state->mover().kind, Mover::Forced);
  state->apply("go");
  state->apply("AC");
  EXPECT_THAT(state->outcome().scores, ElementsAre(0, 3));
  EXPECT_EQ(state->mover().seat, Seat{0});
  EXPECT_EQ(View::parse(state->view(Seat{0})).pile.count(), 0);
}

TEST(Cribbage, ThirtyOneScoresTwoAndNoGo) {
  const auto state = play("cribbage", discarded + "KC TH QC AC");
  EXPECT_THAT(state->outcome().scores, ElementsAre(0, 4));
  EXPECT_EQ(state->mover().seat, Seat{0});
}

TEST(Cribbage, TheLastCardAndTheShowAreScoredAndTheDealPasses) {
  const auto state = play("cribbage", discarded + "KC TH QC AC 9D 2C 8D 7H");
  // South: J Q K. North: heels 2, 31 for 2, last card 1, no hand, and 6+6+3 and a pair in the crib.
  EXPECT_THAT(state->outcome().scores, ElementsAre(3, 9));
  EXPECT_EQ(state->mover().kind, Mover::Chance);
  EXPECT_EQ(View::parse(state->view(spectator)).dealer, Seat{0});
}

TEST(Cribbage, TheGameEndsTheMomentSomebodyReaches121) {
  int ended_before_the_dealer_showed = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto state = play("cribbage", "");
    while (state->mover().kind != Mover::Nobody) {
      state->apply(testing_games::any_move(*state, random));
    }
    const Outcome outcome = state->outcome();
    EXPECT_EQ(outcome.scores[outcome.winner->index], 121);
    EXPECT_LT(outcome.scores[1 - outcome.winner->index], 121);
    const scene::Scene scene = state->scene(spectator);
    const bool one_hand_shown =
        scene.panels.size() == 1 && scene.panels[0].title.find(" scored ") != std::string::npos;
    if (!one_hand_shown) continue;
    ++ended_before_the_dealer_showed;
    EXPECT_NE(outcome.winner, View::parse(state->view(spectator)).dealer);
  }
  EXPECT_GT(ended_before_the_dealer_showed, 0);
}

TEST(Cribbage, ADealWithACardTwiceIsRefused) {
  EXPECT_THAT(refusal(*play("cribbage", ""), "KC,KC,9D,8D,3S,4S,TH,7H,2C,AC,6S,6D,JS"),
              HasSubstr("KC too often"));
}

}  // namespace
}  // namespace arbiter::cribbage
