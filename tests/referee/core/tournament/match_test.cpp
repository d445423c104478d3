#include "tournament/match.hpp"

#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "game/game.hpp"
#include "games/shipped.hpp"
#include "stats/sprt.hpp"

namespace arbiter::tournament {
namespace {

Match match_of(int games, bool with_test) {
  v1::MatchSettings settings;
  settings.set_game("reversi");
  settings.set_games(games);
  settings.set_seed(1);
  if (with_test) *settings.mutable_sprt() = stats::parse_sprt("0,100", v1::ELO_MODEL_NORMALIZED);
  return {shipped_games(), settings, {{"new", "new", "1"}, {"old", "old", "2"}}};
}

// The first player wins four games in five.
v1::GameRecord played(const Match& match, int number) {
  Game game(shipped_games().find("reversi"), match.new_record(number));
  game.begin();
  const int loser = number % 5 == 0 ? 0 : 1;
  game.resign(Seat{match.scheduled(number).seats[0] == loser ? 0 : 1});
  return game.record();
}

// The numbers of the games that were counted.
std::vector<int> add_all(Match& match, const std::vector<int>& order) {
  std::vector<int> counted;
  for (const int number : order) {
    match.add(played(match, number), [&](int own, const auto&) { counted.push_back(own); });
  }
  return counted;
}

TEST(Match, APairHasOneOpeningWithTheSeatsChanged) {
  const Match match = match_of(4, false);
  const v1::GameRecord first = match.new_record(0);
  const v1::GameRecord second = match.new_record(1);
  EXPECT_EQ(first.seats(0).name(), "new");
  EXPECT_EQ(second.seats(0).name(), "old");
  EXPECT_EQ(first.moves_size(), 4);
  EXPECT_TRUE(std::ranges::equal(first.moves(), second.moves(), {}, &v1::MoveRecord::text,
                                 &v1::MoveRecord::text));
}

TEST(Match, AGameIsHeldBackUntilThoseBeforeItAreCounted) {
  Match match = match_of(4, false);
  EXPECT_THAT(add_all(match, {2, 1}), testing::IsEmpty());
  EXPECT_THAT(add_all(match, {0}), testing::ElementsAre(0, 1, 2));
  EXPECT_EQ(match.report().players(0).wins(), 2);
}

TEST(Match, ATestStopsAfterTheSamePairInWhateverOrderTheGamesEnd) {
  std::vector<int> order(200);
  std::iota(order.begin(), order.end(), 0);
  Match forwards = match_of(200, true);
  const std::vector<int> counted = add_all(forwards, order);
  ASSERT_TRUE(forwards.settled());
  EXPECT_LT(counted.size(), order.size());
  EXPECT_EQ(counted.size() % 2, 0U);

  std::ranges::reverse(order);
  Match backwards = match_of(200, true);
  EXPECT_EQ(add_all(backwards, order), counted);
  EXPECT_EQ(backwards.report().comparison().llr(), forwards.report().comparison().llr());
}

TEST(Match, AnAbortedGameIsLeftOutAndHoldsNothingUp) {
  Match match = match_of(2, false);
  Game aborted(shipped_games().find("reversi"), match.new_record(0));
  aborted.abort(spectator);
  match.add(aborted.record(), [](int, const auto&) {});
  EXPECT_THAT(add_all(match, {1}), testing::ElementsAre(1));
  EXPECT_EQ(match.report().games(), 1);
  EXPECT_EQ(match.report().games_planned(), 1);
}

}  // namespace
}  // namespace arbiter::tournament
