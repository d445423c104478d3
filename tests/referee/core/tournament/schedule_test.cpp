#include "tournament/schedule.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <arbiter/random.hpp>

#include "tournament/swiss_pairing.hpp"

namespace arbiter::tournament {
namespace {

// Plays a schedule to its end with random results.
struct Season {
  Season(Schedule& schedule, int size, std::uint64_t seed) : scoreboard(size), seat_balance(size) {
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
  const Season season(*fixed_schedule(gauntlet_pairings(is_baseline), games, 2), size, 1);
  RC_ASSERT(std::ssize(season.scoreboard.head_to_heads()) == baselines * (size - baselines));
  for (const auto& [pairing, head_to_head] : season.scoreboard.head_to_heads()) {
    RC_ASSERT(pairing.first < baselines && pairing.second >= baselines &&
              head_to_head.games == games);
  }
}

TEST(Swiss, HasNoRepeatOneByeAtMostAndBalancedSeatsForTwoTo201Entries) {
  for (int size = 2; size <= 201; ++size) {
    const auto schedule = swiss_schedule(size, 1, 0);
    const Season season(*schedule, size, size);
    const int rounds = schedule->outlook().rounds;
    ASSERT_EQ(season.scoreboard.games(), rounds * (size / 2)) << size;
    for (int i = 0; i < size; ++i) {
      ASSERT_EQ(season.scoreboard.tally(i).games() + schedule->byes(i), rounds);
    }
    ASSERT_EQ(std::ssize(season.scoreboard.head_to_heads()), season.scoreboard.games()) << size;
    ASSERT_LE(season.worst_balance(), 2) << size;
  }
}

RC_GTEST_PROP(Swiss, HasNoRepeatWithAnyNumberOfRounds, (std::uint64_t seed)) {
  const int size = any_between(2, 24);
  const auto schedule = swiss_schedule(size, 1, any_between(1, size + 1));
  const Season season(*schedule, size, seed);
  const int rounds = schedule->outlook().rounds;
  RC_ASSERT(std::ssize(season.scoreboard.head_to_heads()) == rounds * (size / 2));
  RC_ASSERT(season.worst_balance() <= 3);
  for (int i = 0; i < size; ++i) {
    RC_ASSERT(season.scoreboard.tally(i).games() + schedule->byes(i) == rounds);
  }
}

bool can_pair_without_repeats(const std::vector<SwissPlayer>& players, const std::set<int>& left) {
  if (left.empty()) return true;
  return std::ranges::any_of(left, [&](int other) {
    std::set<int> rest(std::next(left.begin()), left.end());
    return rest.erase(other) == 1 && !players[*left.begin()].opponents.contains(other) &&
           can_pair_without_repeats(players, rest);
  });
}

RC_GTEST_PROP(Swiss, RepeatsAPairingOnlyWhereAFullSearchFindsNoOtherWay, ()) {
  std::vector<SwissPlayer> players(std::size_t{2} * any_between(1, 5));
  std::set<int> everyone;
  for (int i = 0; i < std::ssize(players); ++i) {
    players[i].half_points = any_between(0, 6);
    players[i].seat_balance = any_between(-2, 2);
    for (const int other : everyone) {
      if (any_between(0, 4) < 2) continue;
      players[i].opponents.insert(other);
      players[other].opponents.insert(i);
    }
    everyone.insert(i);
  }
  const SwissRound round = pair_swiss(players);
  const bool repeats = std::ranges::any_of(round.pairs, [&](const auto& pair) {
    return players[pair.first].opponents.contains(pair.second);
  });
  RC_ASSERT(round.pairs.size() * 2 == players.size());
  RC_ASSERT(repeats != can_pair_without_repeats(players, everyone));
}

TEST(Swiss, PairsLikeScoresAndGivesTheByeToTheLastWithoutOne) {
  const std::vector<SwissPlayer> players = {{.half_points = 4},
                                            {.half_points = 1},
                                            {.half_points = 4},
                                            {.had_bye = true},
                                            {.half_points = 2}};
  const SwissRound round = pair_swiss(players);
  EXPECT_EQ(round.bye, 1);
  EXPECT_EQ(round.pairs, (std::vector<Pairing>{{0, 2}, {3, 4}}));
}

TEST(Knockout, LeavesOneWinnerAfterOneTieForEachLoserForTwoTo201Entries) {
  for (int size = 2; size <= 201; ++size) {
    const auto schedule = knockout_schedule(size, 2, 1);
    const Season season(*schedule, size, size);
    ASSERT_EQ(std::ssize(season.scoreboard.head_to_heads()), size - 1);
    ASSERT_EQ(season.scoreboard.games(), schedule->outlook().games);
    ASSERT_EQ(season.worst_balance(), 0);
    const auto rounds_won = [&](int i) { return schedule->merit(i, season.scoreboard).first; };
    int champions = 0;
    for (int i = 0; i < size; ++i) champions += rounds_won(i) == schedule->outlook().rounds ? 1 : 0;
    ASSERT_EQ(champions, 1) << size;
    for (const auto& [pairing, head_to_head] : season.scoreboard.head_to_heads()) {
      if (head_to_head.half_points == head_to_head.games) continue;
      ASSERT_EQ(head_to_head.half_points > head_to_head.games,
                rounds_won(pairing.first) > rounds_won(pairing.second));
    }
  }
}

}  // namespace
}  // namespace arbiter::tournament
