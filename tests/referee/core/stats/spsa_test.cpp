#include "stats/spsa.hpp"

#include <cmath>
#include <functional>
#include <set>

#include <gmock/gmock.h>

#include <arbiter/random.hpp>

namespace arbiter::stats {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Plays games whose results follow from the Elo that `strength` gives each side's options.
Spsa simulate(const std::vector<v1::Parameter>& parameters, int pairs, std::uint64_t seed,
              const std::function<double(const OptionMap&)>& strength) {
  Spsa spsa(parameters, pairs, 8, seed);
  Random random(seed);
  for (int pair = 0; pair < pairs; ++pair) {
    const auto sides = spsa.sides(pair);
    const double chance = 1 / (1 + std::pow(10, (strength(sides[1]) - strength(sides[0])) / 400));
    const auto game = [&] { return static_cast<double>(random.below(10'000)) < chance * 10'000; };
    spsa.add(2 * (int{game()} + int{game()}) - 2);
  }
  return spsa;
}

TEST(Spsa, TheDefaultStepsFindAPeakFromFarAway) {
  const auto strength = [](const OptionMap& options) {
    return -600 * (std::pow(std::stod(options.at("real")) - 0.7, 2) +
                   std::pow((std::stoi(options.at("whole")) + 300) / 1000.0, 2));
  };
  for (int seed = 0; seed < 5; ++seed) {
    const Spsa spsa =
        simulate({parse_parameter("real=0.1,0,1"), parse_parameter("whole=300,-500,500")}, 1000,
                 seed, strength);
    EXPECT_NEAR(spsa.values()[0], 0.7, 0.15);
    EXPECT_NEAR(spsa.values()[1], -300, 150);
  }
}

TEST(Spsa, AParameterThatMakesNoDifferenceStraysByATenthOfItsRange) {
  constexpr int runs = 40;
  for (const int pairs : {100, 1000}) {
    double squares = 0;
    for (int seed = 0; seed < runs; ++seed) {
      const auto flat = [](const OptionMap&) { return 0.0; };
      squares +=
          std::pow(simulate({parse_parameter("x=0.0,-0.5,0.5")}, pairs, seed, flat).values()[0], 2);
    }
    EXPECT_NEAR(std::sqrt(squares / runs), 0.11, 0.04) << pairs;
  }
}

TEST(Spsa, AnIntegerWithFewValuesIsTriedAtEachAndStaysInItsRange) {
  std::set<std::string> tried;
  const Spsa spsa = simulate({parse_parameter("x=0,0,2")}, 500, 1, [&](const OptionMap& options) {
    return 100.0 * std::stoi(*tried.insert(options.at("x")).first);
  });
  EXPECT_THAT(tried, testing::ElementsAre("0", "1", "2"));
  EXPECT_EQ(value_text(spsa.parameters()[0], spsa.values()[0]), "2");
}

TEST(Spsa, APairHasTheSameOptionsHoweverFarAheadItIsPlayed) {
  Spsa spsa({parse_parameter("x=0.5,0,1")}, 100, 4, 7);
  for (int pair = 0; pair < 5; ++pair) spsa.add(2);
  EXPECT_FALSE(spsa.can_play(9));
  const auto early = spsa.sides(8);
  for (int pair = 5; pair < 8; ++pair) spsa.add(-2);
  EXPECT_EQ(spsa.sides(8), early);
}

TEST(Spsa, APointInAnyOfTheThreeValuesMakesAReal) {
  EXPECT_TRUE(parse_parameter(" x = +5, -10 ,10,0.5").integer());
  EXPECT_FALSE(parse_parameter("x=5,-10,10.0").integer());
  EXPECT_EQ(value_text(parse_parameter("x=5,-10,10"), -0.2), "0");
  EXPECT_EQ(value_text(parse_parameter("x=0,0,1.0"), 1 / 3.0), "0.3333");
  EXPECT_EQ(value_text(parse_parameter("x=0,0,0.1234567"), 1), "0.1234567");
  EXPECT_EQ(value_text(parse_parameter("x=0,0,1000000000"), 1e9), "1000000000");
}

TEST(Spsa, ABadParameterIsRefusedWithItsCause) {
  for (const auto& [text, cause] : OptionMap{{"x", "KEY=START,LOW,HIGH"},
                                             {"x=1,2", "KEY=START,LOW,HIGH"},
                                             {"x=1,,2", "is not a number"},
                                             {"x=0,5,10", "the order is"},
                                             {"x=1,1,1", "LOW must be below HIGH"},
                                             {"x=nan,0,1", "from -1e9 to 1e9"},
                                             {"a,b=1,0,2", "key"},
                                             {"x=1,0,2,-1", "STEP"},
                                             {"x=1,0,2,1,7", "RATE"}}) {
    const std::string given = text;
    EXPECT_THAT([&] { parse_parameter(given); }, ThrowsMessage<Error>(HasSubstr(cause))) << text;
  }
}

}  // namespace
}  // namespace arbiter::stats
