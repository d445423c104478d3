#include "stats/ratings.hpp"

#include <cmath>
#include <cstdio>

#include <gtest/gtest.h>

#include <arbiter/random.hpp>

namespace arbiter::stats {
namespace {

Encounter games(int first, int second, int wins, int draws, int losses) {
  return {first, second, {.singles = {losses, draws, wins}}};
}

std::vector<Rating> rate_field(int players, std::vector<Encounter> encounters,
                               std::optional<int> anchor = {}) {
  return rate({std::vector(players, 1), std::move(encounters), anchor});
}

// Player i is 30 Elo below player i - 1. Up to `draws` of the games are drawn.
std::vector<Encounter> simulate_field(int players, int pairs, double draws, Random& random) {
  std::vector<Encounter> encounters;
  for (int first = 0; first < players; ++first) {
    for (int second = first + 1; second < players; ++second) {
      const double mean = 1 / (1 + std::pow(10, -30.0 * (second - first) / 400));
      const double half_draws = draws * (1 - mean);
      const auto play = [&] {
        const double luck = std::ldexp(static_cast<double>(random()), -64);
        return int{luck < mean - half_draws} + int{luck < mean + half_draws};
      };
      Encounter& encounter = encounters.emplace_back(Encounter{first, second, {}});
      for (int pair = 0; pair < pairs; ++pair) ++encounter.evidence.pairs.at(play() + play());
    }
  }
  return encounters;
}

TEST(Ratings, OfTwoPlayersDifferByTheirLogisticElo) {
  const auto ratings = rate_field(2, std::vector{games(0, 1, 7000, 1000, 2000)}, 1);
  EXPECT_NEAR(ratings[0].value.value_or(0), 400 * std::log10(3), 0.1);
  EXPECT_EQ(ratings[1].value, 0);
  EXPECT_EQ(ratings[1].high, 0);
  EXPECT_EQ(ratings[0].worst_rank, 1);
}

TEST(Ratings, AreAbsentWithoutGames) {
  for (const Rating& rating : rate_field(3, {})) {
    EXPECT_FALSE(rating.value);
    EXPECT_EQ(rating.worst_rank, 3);
  }
}

TEST(Ratings, HaveNoUpperBoundForAPlayerWhoWonEveryGame) {
  const auto ratings =
      rate_field(3, std::vector{games(0, 1, 9, 0, 0), games(0, 2, 9, 0, 0), games(1, 2, 5, 0, 4)});
  EXPECT_GT(ratings[0].value, 300);
  EXPECT_FALSE(ratings[0].high);
  EXPECT_TRUE(ratings[0].low && ratings[1].low && ratings[1].high);
}

TEST(Ratings, AreGivenOnlyToTheAnchorsPartOfASplitField) {
  const auto ratings = rate_field(4, std::vector{games(0, 1, 5, 1, 3), games(2, 3, 4, 0, 4)}, 3);
  EXPECT_FALSE(ratings[0].value || ratings[1].value);
  EXPECT_TRUE(ratings[2].value && ratings[3].value);
  EXPECT_EQ(ratings[2].worst_rank, 4);
}

TEST(Ratings, IntervalsCoverAboutNineteenInTwentyWithOrWithoutDraws) {
  constexpr int players = 12;
  constexpr int fields = 150;
  for (const double draws : {0.0, 0.6}) {
    Random random(5);
    double ratings_covered = 0;
    double ranks_covered = 0;
    for (int field = 0; field < fields; ++field) {
      const auto ratings = rate_field(players, simulate_field(players, 3, draws, random));
      for (int i = 0; i < players; ++i) {
        const double truth = 30 * ((players - 1) / 2.0 - i);
        ratings_covered += ratings[i].low <= truth && truth <= ratings[i].high ? 1 : 0;
        ranks_covered += ratings[i].best_rank <= i + 1 && i + 1 <= ratings[i].worst_rank ? 1 : 0;
      }
    }
    std::printf("draws %.1f: ratings covered %.1f%%, ranks %.1f%%\n", draws,
                100 * ratings_covered / (players * fields),
                100 * ranks_covered / (players * fields));
    EXPECT_NEAR(ratings_covered / (players * fields), 0.95, 0.02);
    EXPECT_GT(ranks_covered / (players * fields), 0.95);  // ranks are whole, so they cover more
  }
}

}  // namespace
}  // namespace arbiter::stats
