#include "tournament/leaderboard.hpp"

#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <arbiter/random.hpp>

#include "games/shipped.hpp"
#include "stats/ratings.hpp"

namespace arbiter::tournament {
namespace {

using PlayedPair = std::pair<LeaderboardPair, std::array<GameResult, 2>>;

// A version's name begins with its Elo, by which its games are drawn.
class LeaderboardTest : public testing::Test {
 protected:
  void enter_class(int size) {
    for (int i = 0; i < size; ++i) board.enter("s" + std::to_string(i), std::to_string(40 * i));
  }

  GameResult game(const std::string& first, const std::string& second) {
    const double lead = (std::stoi(first) - std::stoi(second)) / stats::elo_per_strength;
    const bool won = static_cast<double>(random.below(1000)) < 1000 * stats::expected_score(lead);
    return {.winner = won ? 0 : 1, .fingerprint = repeats ? 1 : random()};
  }

  bool play_pair() {
    const auto pair = board.next();
    if (!pair) return false;
    const auto& [first, second] = pair->versions;
    played.push_back({*pair, {game(first, second), game(second, first)}});
    board.record(*pair, played.back().second);
    return true;
  }

  void play_until_idle() {
    while (play_pair()) continue;
  }

  Leaderboard board{false};
  Random random{1};
  std::vector<PlayedPair> played;
  bool repeats = false;
};

TEST_F(LeaderboardTest, GoesIdleOnceEveryIntervalIsNarrowOrItsGamesAreSpent) {
  enter_class(10);
  EXPECT_FALSE(board.ratings().at("0").settled);
  play_until_idle();
  for (const auto& [version, rating] : board.ratings()) {
    EXPECT_TRUE(rating.settled);
    EXPECT_TRUE(rating.high.value() - rating.value.value() < Leaderboard::narrow + 1 ||
                rating.games >= Leaderboard::max_games);
    EXPECT_NEAR(rating.value.value(), std::stoi(version) - 180, 80);
  }
}

TEST_F(LeaderboardTest, ALoneVersionHasNobodyToPlay) {
  board.enter("ann", "100");
  board.enter("bob", "100");
  EXPECT_FALSE(board.next());
  EXPECT_FALSE(board.ratings().at("100").value);
}

TEST_F(LeaderboardTest, ANewVersionPlaysFirstAndMostlyAgainstItsEquals) {
  enter_class(30);

  for (int i = 0; i < 30 * 30; ++i) play_pair();
  board.enter("ann", "1000 new");
  played.clear();
  for (int i = 0; i < 25; ++i) play_pair();
  int near = 0;
  for (const auto& [pair, results] : played) {
    EXPECT_EQ(pair.versions[0], "1000 new");
    near += std::stoi(pair.versions[1]) >= 700 ? 1 : 0;
  }
  EXPECT_GE(near, 18);
}

TEST_F(LeaderboardTest, FrequentUploadsBuyNoExtraShare) {
  enter_class(10);
  int asked = 0;
  for (int i = 0; i < 300; ++i) {
    const std::string version = "200 upload " + std::to_string(i);
    board.enter("s5", version);
    ASSERT_TRUE(play_pair());
    asked += played.back().first.versions[0] == version ? 1 : 0;
  }
  EXPECT_EQ(asked, 30);
}

TEST_F(LeaderboardTest, AnOldVersionKeepsItsRatingAndNeedsNoGamesIfItComesBack) {
  enter_class(6);
  play_until_idle();
  const int games = board.ratings().at("80").games;
  board.enter("s2", "300 better");
  play_until_idle();
  const auto ratings = board.ratings("0");
  EXPECT_EQ(ratings.at("0").value, 0);
  EXPECT_EQ(ratings.at("80").games, games);
  EXPECT_GT(ratings.at("300 better").low, ratings.at("80").high);
  board.enter("s2", "80");
  EXPECT_TRUE(board.ratings().at("80").settled);
}

TEST_F(LeaderboardTest, TheStoredResultsGiveTheSameRatingsAsAFullFitInAnyOrder) {
  enter_class(8);
  play_until_idle();
  Leaderboard restored(false);
  for (int i = 8; i-- > 0;) restored.enter(std::to_string(i), std::to_string(40 * i));
  stats::Results all{std::vector(8, 1)};
  for (std::size_t i = played.size(); i-- > 0;) {
    const auto& [pair, results] = played[i];
    restored.record(pair, results);
    stats::Evidence evidence;
    evidence.add(2 * (int{results[0].winner == 0} + int{results[1].winner == 1}), true);
    all.encounters.push_back(
        {std::stoi(pair.versions[0]) / 40, std::stoi(pair.versions[1]) / 40, evidence});
  }
  const auto full = stats::rate(all);
  for (const auto& [version, rating] : board.ratings()) {
    EXPECT_NEAR(rating.value.value(), restored.ratings().at(version).value.value(), 0.5);
    EXPECT_NEAR(rating.value.value(), full[std::stoi(version) / 40].value.value(), 0.5);
  }
}

TEST_F(LeaderboardTest, RepeatedGamesAreNoEvidenceAndSoonStop) {
  enter_class(2);
  repeats = true;
  play_until_idle();
  EXPECT_EQ(played.size(), 4);
  const LeaderboardRating rating = board.ratings().at("0");
  EXPECT_GT(rating.high.value_or(1e4) - rating.low.value_or(-1e4), 500);
}

TEST_F(LeaderboardTest, PairsUnderWayCountTowardsTheLimitUntilTheyAreAbandoned) {
  enter_class(2);
  std::vector<LeaderboardPair> pairs;
  while (const auto pair = board.next()) pairs.push_back(*pair);
  EXPECT_EQ(pairs.size(), Leaderboard::max_games / 2);
  board.abandon(pairs[0]);
  EXPECT_EQ(board.next().value().deal, pairs.size());
  EXPECT_EQ(board.ratings().at("0").games, 0);
}

TEST(SoloLeaderboard, ComparesTwoVersionsOnOneDealAndAForfeitLosesToAnyScore) {
  v1::MatchSettings settings;
  settings.set_game("blackjack");
  const Conditions conditions(shipped_games(), settings);
  const LeaderboardPair pair{{"a", "b"}};
  const auto records = records_of(conditions, pair, {{{"ann", "a"}, {"bob", "b"}}});
  EXPECT_EQ(records[0].chance_seed(), records[1].chance_seed());
  EXPECT_EQ(records[1].seats(0).name(), "bob");
  EXPECT_NE(records[0].chance_seed(),
            records_of(conditions, {{"a", "c"}}, {{{"ann", "a"}, {"bob", "c"}}})[0].chance_seed());

  Leaderboard board(true);
  board.enter("bob", "b");
  board.enter("ann", "a");
  board.record(pair, {{{.scores = {-5}}, {.forfeiter = 0, .scores = {9}}}});
  EXPECT_GT(board.ratings().at("a").value, board.ratings().at("b").value);
  EXPECT_EQ(board.ratings().at("a").games, 1);
}

}  // namespace
}  // namespace arbiter::tournament
