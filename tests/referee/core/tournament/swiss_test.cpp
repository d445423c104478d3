#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include <arbiter/random.hpp>

#include "tournament/schedule.hpp"
#include "tournament/swiss_pairing.hpp"

namespace arbiter::tournament {
namespace {

// Plays a Swiss tournament with random results, and keeps its own books of what the rules need.
class SwissAudit {
 public:
  SwissAudit(int size, int games, int rounds, std::uint64_t seed)
      : schedule_(swiss_schedule(size, games, rounds)), scoreboard_(size), random_(seed) {
    entries_.resize(size);
    while (play_round()) ++rounds_played;
  }

  int rounds_played = 0;
  std::vector<std::string> broken_rules;
  // Rounds in which a lower entry could have had the bye, with the others paired for that round.
  int byes_passed_up = 0;

 private:
  struct Entry {
    std::set<int> opponents;
    std::string seats;  // '0' or '1' for each game
    bool had_bye = false;
  };

  static bool are_fair(const std::string& seats) {
    const auto lead = 2 * std::ranges::count(seats, '0') - std::ssize(seats);
    return !seats.ends_with("000") && !seats.ends_with("111") && std::abs(lead) <= 2;
  }

  bool can_meet(int one, int other) const {
    const auto fair = [&](int first, int second) {
      return are_fair(entries_[first].seats + '0') && are_fair(entries_[second].seats + '1');
    };
    return !entries_[one].opponents.contains(other) && (fair(one, other) || fair(other, one));
  }

  // By a full search.
  bool can_pair(const std::set<int>& left) const {
    return left.empty() || std::ranges::any_of(left, [&](int other) {
             if (other == *left.begin() || !can_meet(*left.begin(), other)) return false;
             std::set<int> rest(std::next(left.begin()), left.end());
             rest.erase(other);
             return can_pair(rest);
           });
  }

  void check_bye(int bye, const std::vector<Schedule::RankKey>& rank_keys) {
    if (std::exchange(entries_[bye].had_bye, true)) broken_rules.emplace_back("a second bye");
    for (int lower = 0; lower < std::ssize(entries_); ++lower) {
      if (entries_[lower].had_bye || rank_keys[lower] >= rank_keys[bye]) continue;
      std::set<int> rest;
      for (int other = 0; other < std::ssize(entries_); ++other) rest.insert(other);
      rest.erase(lower);
      // Among many, a full search could take very long, and some pairing is all but sure.
      if (rest.size() <= 12 && !can_pair(rest)) continue;
      ++byes_passed_up;
      return;
    }
  }

  bool play_round() {
    std::vector<Schedule::RankKey> rank_keys;
    std::set<int> idle;
    for (int entry = 0; entry < std::ssize(entries_); ++entry) {
      rank_keys.push_back(schedule_->rank_key(entry, scoreboard_));
      idle.insert(entry);
    }
    const std::vector<ScheduledGame> wave = schedule_->next_wave(scoreboard_);
    if (wave.empty()) return false;
    std::set<Pairing> pairings;
    for (const ScheduledGame& game : wave) {
      pairings.insert(std::minmax(game.seats[0], game.seats[1]));
      for (const int entry : game.seats) idle.erase(entry);
    }
    if (pairings.size() != entries_.size() / 2 || idle.size() != entries_.size() % 2) {
      broken_rules.emplace_back("not everyone has one opponent");
    }
    for (const int bye : idle) check_bye(bye, rank_keys);
    for (const auto& [one, other] : pairings) {
      if (!entries_[one].opponents.insert(other).second) broken_rules.emplace_back("a rematch");
      entries_[other].opponents.insert(one);
    }
    for (const ScheduledGame& game : wave) play(game);
    return true;
  }

  void play(const ScheduledGame& game) {
    for (char seat = '0'; const int entry : game.seats) {
      entries_[entry].seats += seat++;
      if (!are_fair(entries_[entry].seats)) {
        broken_rules.push_back("the seats " + entries_[entry].seats);
      }
    }
    GameResult result{.fingerprint = random_()};
    if (const auto luck = static_cast<int>(random_.below(5)); luck < 4) result.winner = luck % 2;
    scoreboard_.add(game, result);
  }

  std::unique_ptr<Schedule> schedule_;
  Scoreboard scoreboard_;
  Random random_;
  std::vector<Entry> entries_;
};

using testing::IsEmpty;

TEST(Swiss, KeepsItsRulesAndGivesTheByeToTheLowestForThreeTo201Entries) {
  for (int size = 3; size <= 201; ++size) {
    const SwissAudit audit(size, 1, 0, size);
    ASSERT_THAT(audit.broken_rules, IsEmpty()) << size;
    ASSERT_EQ(audit.byes_passed_up, 0) << size;
  }
}

TEST(Swiss, GivesTheByeToTheLowestInSmallFieldsWhateverTheResults) {
  for (int seed = 0; seed < 600; ++seed) {
    const SwissAudit audit(3 + 2 * (seed % 5), 1 + seed % 3, 0, seed);
    ASSERT_THAT(audit.broken_rules, IsEmpty()) << seed;
    ASSERT_EQ(audit.byes_passed_up, 0) << seed;
  }
}

TEST(Swiss, KeepsItsRulesForAnyNumberOfRoundsUpToAFullRoundRobin) {
  for (int size = 2; size <= 14; ++size) {
    for (int rounds = 1; rounds <= size + 1; ++rounds) {
      const SwissAudit audit(size, 1 + rounds % 3 / 2, rounds, size * 100 + rounds);
      ASSERT_THAT(audit.broken_rules, IsEmpty()) << size << " entries, " << rounds << " rounds";
      ASSERT_EQ(audit.rounds_played, std::min(rounds, size - 1 + size % 2));
    }
  }
}

TEST(Swiss, KeepsItsRulesInAFullRoundRobinOfALargeField) {
  for (const int size : {30, 31}) {
    EXPECT_THAT(SwissAudit(size, 1, size, 1).broken_rules, IsEmpty()) << size;
  }
}

TEST(Swiss, PairsLikeScores) {
  SwissPairer pairer(5, 1, false);
  const SwissRound round = pairer.next_round({{2, 4}, {0, 4}, {4, 2}, {3, 1}, {1, 0}});
  std::set<Pairing> pairings;
  for (const auto& [first, second] : round.pairs) pairings.insert(std::minmax(first, second));
  EXPECT_EQ(round.bye, 1);
  EXPECT_EQ(pairings, (std::set<Pairing>{{0, 2}, {3, 4}}));
}

}  // namespace
}  // namespace arbiter::tournament
