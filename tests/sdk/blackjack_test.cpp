#include <gmock/gmock.h>

#include "sdk/playing.hpp"

namespace arbiter::blackjack {
namespace {

using testing::ElementsAre;

// One round in which the player and the dealer draw these ranks, and after them twos.
std::unique_ptr<State> round_of(std::string_view player, std::string_view dealer,
                                const std::string& moves, const std::string& soft17 = "stand") {
  std::vector<std::string> shoe(96, "2C");
  for (std::size_t index = 0; index < player.size(); ++index) shoe[index][0] = player[index];
  for (std::size_t index = 0; index < dealer.size(); ++index) shoe[95 - index][0] = dealer[index];
  return testing_games::play("blackjack", join(shoe, ",") + " " + moves,
                             {{"rounds", "1"}, {"decks", "infinite"}, {"soft17", soft17}});
}

double won(const std::unique_ptr<State>& state) {
  EXPECT_EQ(state->mover().kind, Mover::Nobody);
  return state->outcome().scores[0];
}

TEST(Blackjack, NaturalsSettleAtOnce) {
  EXPECT_EQ(won(round_of("AK", "T9", "")), 1.5);
  EXPECT_EQ(won(round_of("AK", "TA", "")), 0);
  EXPECT_EQ(won(round_of("56", "AT", "")), -1);
}

TEST(Blackjack, ABustLosesEvenIfTheDealerWouldBustToo) {
  EXPECT_EQ(won(round_of("T6K", "T6K", "hit")), -1);
  EXPECT_EQ(won(round_of("T6K", "T6K", "stand")), 1);
}

TEST(Blackjack, DoublingTakesOneCardForTwiceTheBet) {
  EXPECT_EQ(won(round_of("569", "T9", "d")), 2);
  EXPECT_EQ(won(round_of("562", "T9", "double")), -2);
  EXPECT_THAT(round_of("234", "T9", "hit")->legal_moves(), ElementsAre("hit", "stand"));
}

TEST(Blackjack, TheDealerHitsASoftSeventeenOnlyIfTheOptionSaysSo) {
  EXPECT_EQ(won(round_of("T8", "6A4", "stand")), 1);
  EXPECT_EQ(won(round_of("T8", "6A4", "stand", "hit")), -1);
}

TEST(Blackjack, APairSplitsThreeTimesAtMostAndMayThenDouble) {
  EXPECT_THAT(round_of("88888", "T7", "split split split")->legal_moves(),
              ElementsAre("hit", "stand", "double"));
  EXPECT_EQ(won(round_of("883TT", "T7", "split double stand")), 3);
}

TEST(Blackjack, SplitAcesGetOneCardEachAndMakeNoNatural) {
  EXPECT_EQ(won(round_of("AAKA", "T7", "split")), 1 - 1);
}

TEST(Blackjack, TheLongestRoundDoesNotEmptyTheShoe) {
  // Each two draws eight aces, a two and nine more aces, for a hard 21.
  const std::string long_hand = "AAAAAAAA2AAAAAAAAA";
  const auto state = round_of("2222" + long_hand + long_hand + long_hand + long_hand,
                              "2AAAAA5AAAAA", "split split split", "hit");
  while (state->mover().kind == Mover::Player) state->apply("hit");
  EXPECT_EQ(won(state), 4);
}

TEST(Blackjack, AShoeHoldsOnlyItsDecksCards) {
  const auto state = testing_games::play("blackjack", "", {{"decks", "2"}});
  EXPECT_THAT(testing_games::refusal(*state, join(std::vector<std::string>(96, "2C"), ",")),
              testing::HasSubstr("too often"));
}

}  // namespace
}  // namespace arbiter::blackjack
