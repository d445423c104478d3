#include <gtest/gtest.h>

#include "pegger/discard.hpp"
#include "pegger/look_ahead.hpp"

namespace pegger {
namespace {

// Of two fields with one key, the first counts.
View view_with(const std::string& fields) {
  return View::parse(fields + " " + to_string(View{.seat = Seat{0}, .dealer = {1}}));
}

std::string both_discards(View view) {
  while (view.discards.size() < 2) {
    const Card card = discard_by_expected_value(view);
    view.hand = view.hand.without(card);
    view.discards = view.discards.with(card);
  }
  return arbiter::join(arbiter::texts_of(view.discards), ",");
}

TEST(Pegger, GivesFivesToItsOwnCribButNotToTheOpponents) {
  EXPECT_EQ(both_discards(view_with("dealer=0 hand=5C,5D,7H,8S,8C,9D")), "5C,5D");
  EXPECT_NE(both_discards(view_with("dealer=1 hand=5C,5D,2H,3S,KC,9D")), "5C,5D");
}

TEST(Pegger, TheCribsExpectedValueIsTheMeanOverEveryDeal) {
  const Card first = Card::of(5, 0);
  const Card second = Card::of(6, 1);
  const CardSet unseen =
      (arbiter::full_deck - CardSet{0xfULL << 40U}).without(first).without(second);
  double sum = 0;
  int deals = 0;
  for (const Card a : unseen) {
    for (const Card b : unseen.without(a)) {
      for (const Card starter : unseen.without(a).without(b)) {
        sum += arbiter::cribbage::score_hand(CardSet::of(std::array{first, second, a, b}), starter)
                   .total();
        ++deals;
      }
    }
  }
  EXPECT_NEAR(expected_crib(first, second, unseen), sum / deals, 1e-9);
}

TEST(Pegger, DoesNotLeadAFive) {
  arbiter::Random random(1);
  const View view = view_with("hand=4C,5D,9H,KS starter=2D");
  EXPECT_NE(to_string(lay_with_look_ahead(view, random, [] { return false; })), "5D");
}

}  // namespace
}  // namespace pegger
