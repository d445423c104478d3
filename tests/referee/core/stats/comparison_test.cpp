#include "stats/comparison.hpp"

#include <cmath>
#include <cstdio>
#include <vector>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <arbiter/error.hpp>
#include <arbiter/random.hpp>

#include "stats/sprt.hpp"

namespace arbiter::stats {
namespace {

using Tallies = std::vector<std::int64_t>;
using testing::HasSubstr;

v1::Sprt normalized(const char* bounds) { return parse_sprt(bounds, v1::ELO_MODEL_NORMALIZED); }
v1::Sprt logistic(const char* bounds) { return parse_sprt(bounds, v1::ELO_MODEL_LOGISTIC); }

void expect_values(const v1::Comparison& found, double elo, double error, double los, double llr) {
  EXPECT_NEAR(found.elo(), elo, 0.0006);
  EXPECT_NEAR(found.error(), error, 0.0006);
  EXPECT_NEAR(found.los(), los, 0.0006);
  EXPECT_NEAR(found.llr(), llr, 0.00006);
}

// Pairs whose mean score is worth `elo`, with the spread that engines usually have.
void play_pair(Tallies& pairs, double elo, Random& random) {
  const double tilt = (1 / (1 + std::pow(10, -elo / 400)) - 0.5) * 2;
  const std::vector<double> chances = {0.05, 0.25 - tilt, 0.4, 0.25 + tilt, 0.05};
  double luck = std::ldexp(static_cast<double>(random()), -64);
  std::size_t score = 0;
  while (score < 4 && (luck -= chances[score]) >= 0) ++score;
  ++pairs[score];
}

int count_verdicts(v1::SprtVerdict wanted, const v1::Sprt& sprt, double elo, int tests) {
  Random random(7);
  int count = 0;
  for (int test = 0; test < tests; ++test) {
    Tallies pairs(5);
    v1::SprtVerdict found = v1::SPRT_VERDICT_UNSPECIFIED;
    while (found == v1::SPRT_VERDICT_UNSPECIFIED) {
      play_pair(pairs, elo, random);
      found = verdict(log_likelihood_ratio(pairs, sprt));
    }
    count += found == wanted ? 1 : 0;
  }
  return count;
}

TEST(Comparison, AgreesWithFishtestAndFastchess) {
  expect_values(compare(Tallies{36027, 68692, 36433}, normalized("0,2")), 0.999, 1.299, 93.426,
                0.9233);
  expect_values(compare(Tallies{21184, 40708, 21404}, logistic("0.5,2.5")), 0.918, 1.687, 85.680,
                -1.5719);
  expect_values(compare(Tallies{365, 16618, 36229, 16974, 390}, normalized("0,2")), 0.999, 0.923,
                98.308, 2.2504);
}

TEST(Comparison, OfAllWinsHasNoEloButStillDecidesATest) {
  const auto found = compare(Tallies{0, 0, 0, 0, 5550}, normalized("0,5"));
  EXPECT_FALSE(found.has_elo());
  EXPECT_THAT(found.remark(), HasSubstr("won every game"));
  EXPECT_NEAR(found.llr(), 111.80, 0.006);
  EXPECT_EQ(found.verdict(), v1::SPRT_VERDICT_ELO1);
}

TEST(Comparison, SaysPlainlyThatThereAreNoGamesOrOnlyDraws) {
  EXPECT_THAT(compare(Tallies{0, 0, 0}).remark(), HasSubstr("no game"));
  const auto drawn = compare(Tallies{0, 9, 0});
  EXPECT_THAT(drawn.remark(), HasSubstr("drawn"));
  EXPECT_TRUE(drawn.has_elo());
  EXPECT_FALSE(drawn.has_error());
}

RC_GTEST_PROP(Comparison, IsFiniteAndMirrorsForAnyCountsAndBounds,
              (bool paired, bool is_logistic)) {
  const auto count = rc::gen::element<std::int64_t>(0, 0, 0, 1, 2, 30, 5000, 1'000'000'000);
  const auto counts = *rc::gen::container<Tallies>(paired ? 5 : 3, count);
  const auto bound = *rc::gen::element(0.5, 5.0, 100.0, 500.0);
  v1::Sprt sprt = is_logistic ? logistic("0,1") : normalized("0,1");
  sprt.set_elo0(-bound);
  sprt.set_elo1(bound);
  const auto found = compare(counts, sprt);
  const auto mirrored = compare(Tallies(counts.rbegin(), counts.rend()), sprt);
  RC_ASSERT(std::isfinite(found.elo() + found.error() + found.los() + found.llr()));
  RC_ASSERT(std::abs(found.llr() + mirrored.llr()) < 0.01 + 1e-3 * std::abs(found.llr()));
}

TEST(Comparison, IntervalCoversTheTrueEloAboutNineteenTimesInTwenty) {
  Random random(3);
  int covered = 0;
  for (int match = 0; match < 2000; ++match) {
    Tallies pairs(5);
    for (int pair = 0; pair < 100; ++pair) play_pair(pairs, 40, random);
    const auto found = compare(pairs);
    covered += std::abs(found.elo() - 40) <= found.error() ? 1 : 0;
  }
  std::printf("covered: %.1f%%\n", covered / 20.0);
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.015);
}

TEST(Sprt, ErrsAboutOneTimeInTwentyAtEitherBound) {
  // These pairs have a deviation of 0.237, so 30 logistic Elo are 45.2 normalized ones.
  for (const v1::Sprt& sprt : {logistic("0,30"), normalized("0,45.2")}) {
    const double false_h1 = count_verdicts(v1::SPRT_VERDICT_ELO1, sprt, 0, 500) / 500.0;
    const double false_h0 = count_verdicts(v1::SPRT_VERDICT_ELO0, sprt, 30, 500) / 500.0;
    std::printf("%s: wrongly H1 %.1f%%, H0 %.1f%%\n", model_name(sprt.model()).c_str(),
                100 * false_h1, 100 * false_h0);
    EXPECT_NEAR(false_h1, 0.05, 0.025);
    EXPECT_NEAR(false_h0, 0.05, 0.025);
  }
}

TEST(Sprt, RefusesBoundsThatAreNotTwoNumbersInOrder) {
  for (const char* bounds : {"", "5", "5,0", "1,1", "0,nan", "0,inf", "0,5,6", "0,501", "a,b"}) {
    EXPECT_THROW(normalized(bounds), Error) << bounds;
  }
}

}  // namespace
}  // namespace arbiter::stats
