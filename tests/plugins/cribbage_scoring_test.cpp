// Here rather than with the rules' tests, since these are compiled with optimisation.
#include <array>
#include <numeric>

#include <gtest/gtest.h>

#include <arbiter/cribbage/scoring.hpp>

namespace arbiter::cribbage {
namespace {

void count_hands(CardSet hand, int from, std::array<int, 30>& counts) {
  if (hand.size() == 4) {
    for (const Card starter : full_deck - hand) ++counts.at(score_hand(hand, starter).total());
    return;
  }
  for (int index = from; index < 52; ++index) count_hands(hand.with({index}), index + 1, counts);
}

TEST(CribbageScoring, ReproducesThePublishedCountsOverEveryHand) {
  std::array<int, 30> counts{};
  count_hands({}, 0, counts);
  EXPECT_EQ(std::reduce(counts.begin(), counts.end()), 12'994'800);
  EXPECT_EQ(counts[0], 1'009'008);
  EXPECT_EQ(counts[2], 2'813'796);
  EXPECT_EQ(counts[4], 2'855'676);
  EXPECT_EQ(counts[28], 76);
  EXPECT_EQ(counts[29], 4);
  for (const int impossible : {19, 25, 26, 27}) EXPECT_EQ(counts.at(impossible), 0);
}

}  // namespace
}  // namespace arbiter::cribbage
