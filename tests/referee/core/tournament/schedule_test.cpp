#include "tournament/schedule.hpp"

#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <arbiter/random.hpp>

namespace arbiter::tournament {
namespace {

// Plays a schedule to its end with random results.
struct PlayedOut {
  PlayedOut(Schedule& schedule, int size, std::uint64_t seed)
      : scoreboard(size), seat_balance(size) {
    Random random(seed);
    for (auto wave = schedule.next_wave(scoreboard); !wave.empty();
         wave = schedule.next_wave(scoreboard)) {
      for (const ScheduledGame& scheduled : wave) {
        GameResult result{.fingerprint = random()};
        if (const auto luck = static_cast<int>(random.below(3)); luck < 2) result.winner = luck;
        scoreboard.add(scheduled, result);
        ++seat_balance[scheduled.seats[0]];
        --seat_balance[scheduled.seats[1]];
      }
    }
  }

  [[nodiscard]] int worst_balance() const {
    return std::max(std::ranges::max(seat_balance), -std::ranges::min(seat_balance));
  }

  Scoreboard scoreboard;
  std::vector<int> seat_balance;
};

int any_between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

TEST(RoundRobin, PairsEveryTwoOnceWithBalancedSeatsForTwoTo201Entries) {
  for (int size = 2; size <= 201; ++size) {
    std::vector<char> met(std::size_t{1} * size * size);
    std::vector<int> balance(size);
    for (const auto& [first, second] : round_robin_pairings(size)) {
      ++met[first * size + second];
      ++met[second * size + first];
      ++balance[first];
      --balance[second];
    }
    for (int i = 0; i < size; ++i) ++met[i * size + i];
    ASSERT_EQ(std::ranges::count(met, 1), size * size) << size;
    ASSERT_LE(std::max(std::ranges::max(balance), -std::ranges::min(balance)), 1) << size;
  }
}

RC_GTEST_PROP(Gauntlet, PairsEachEntryWithEachBaselineAndNobodyElse, ()) {
  const int size = any_between(2, 201);
  const int baselines = any_between(1, std::min(size - 1, 5));
  const int games = any_between(1, 4);
  std::vector<bool> is_baseline(baselines, true);
  is_baseline.resize(size);
  const PlayedOut played(*fixed_schedule(gauntlet_pairings(is_baseline), games, 2), size, 1);
  RC_ASSERT(std::ssize(played.scoreboard.head_to_heads()) == baselines * (size - baselines));
  for (const auto& [pairing, head_to_head] : played.scoreboard.head_to_heads()) {
    RC_ASSERT(pairing.first < baselines && pairing.second >= baselines &&
              head_to_head.games == games);
  }
}

TEST(Knockout, LeavesOneWinnerAfterOneTieForEachLoserForTwoTo201Entries) {
  for (int size = 2; size <= 201; ++size) {
    const auto schedule = knockout_schedule(size, 2, 1);
    const PlayedOut played(*schedule, size, size);
    ASSERT_EQ(std::ssize(played.scoreboard.head_to_heads()), size - 1);
    ASSERT_EQ(played.scoreboard.games(), schedule->progress().games);
    ASSERT_EQ(played.worst_balance(), 0);
    const auto rounds_won = [&](int i) { return schedule->rank_key(i, played.scoreboard).first; };
    int champions = 0;
    for (int i = 0; i < size; ++i)
      champions += rounds_won(i) == schedule->progress().rounds ? 1 : 0;
    ASSERT_EQ(champions, 1) << size;
    for (const auto& [pairing, head_to_head] : played.scoreboard.head_to_heads()) {
      if (head_to_head.half_points == head_to_head.games) continue;
      ASSERT_EQ(head_to_head.half_points > head_to_head.games,
                rounds_won(pairing.first) > rounds_won(pairing.second));
    }
  }
}

TEST(Knockout, ItsRoundsSayHowEachPairingWasSettled) {
  const auto schedule = knockout_schedule(201, 2, 1);
  const PlayedOut played(*schedule, 201, 1);
  int settled_by_games = 0;
  std::vector<int> winners;
  for (const Round& round : schedule->rounds()) {
    const std::vector<int> entrants = std::exchange(winners, {});
    for (const auto& [first, second, tie_break_games, winner, by_lot] : round) {
      if (!entrants.empty()) {
        EXPECT_EQ(Pairing(first, second),
                  Pairing(entrants[2 * winners.size()], entrants[2 * winners.size() + 1]));
      }
      winners.push_back(winner);
      if (second == nobody) continue;
      const HeadToHead result =
          played.scoreboard.head_to_head(winner, winner == first ? second : first);
      EXPECT_EQ(result.games, 2 + tie_break_games);
      EXPECT_EQ(result.half_points > result.games, !by_lot);
      settled_by_games += tie_break_games > 0 && !by_lot ? 1 : 0;
    }
  }
  EXPECT_EQ(winners.size(), 1);
  EXPECT_GT(settled_by_games, 0);
}

}  // namespace
}  // namespace arbiter::tournament
