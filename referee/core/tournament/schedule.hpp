// Who plays whom, in each format.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "tournament/scheduled_game.hpp"
#include "tournament/scoreboard.hpp"

namespace arbiter::tournament {

using Pairing = std::pair<int, int>;

// Two competitors that meet in a round, or one that has a bye. The rest is for a knockout.
struct RoundPairing {
  int first = 0;
  int second = nobody;
  int tie_break_games = 0;
  int winner = nobody;  // until the round is over
  bool by_lot = false;
};

using Round = std::vector<RoundPairing>;

// Gives a tournament's games in waves. Those of one wave can be played in any order or at once.
class Schedule {
 public:
  // What ranks a competitor: more is better, and the second number breaks a tie.
  using RankKey = std::pair<double, double>;

  struct Progress {
    std::int64_t games = 0;  // in all, as far as is known
    int round = 0;
    int rounds = 0;
  };

  Schedule() = default;
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  virtual ~Schedule() = default;

  // The scoreboard must hold every earlier wave. Empty once the tournament is over.
  virtual std::vector<ScheduledGame> next_wave(const Scoreboard& scoreboard) = 0;

  [[nodiscard]] virtual Progress progress() const = 0;
  [[nodiscard]] virtual RankKey rank_key(int competitor, const Scoreboard& scoreboard) const = 0;
  [[nodiscard]] virtual int byes(int /*competitor*/) const { return 0; }

  // Those that have begun, in a format that has rounds.
  [[nodiscard]] virtual std::span<const Round> rounds() const { return {}; }

  // Each competitor with its key, from the top down. Those who are level keep the field's order.
  [[nodiscard]] std::vector<std::pair<int, RankKey>> ranking(const Scoreboard& scoreboard) const {
    std::vector<std::pair<int, RankKey>> ranking(scoreboard.competitors());
    for (int i = 0; i < std::ssize(ranking); ++i) ranking[i] = {i, rank_key(i, scoreboard)};
    std::ranges::stable_sort(ranking, std::greater{}, &std::pair<int, RankKey>::second);
    return ranking;
  }
};

// Each pair once. Any run of them is spread evenly over the field.
std::vector<Pairing> round_robin_pairings(int competitors);

// Each baseline against each of the others.
std::vector<Pairing> gauntlet_pairings(const std::vector<bool>& is_baseline);

// Each pairing plays `games`, of which a wave holds `games_per_wave`.
std::unique_ptr<Schedule> fixed_schedule(std::vector<Pairing> pairings, int games,
                                         int games_per_wave);

// Each competitor plays the same deals alone.
std::unique_ptr<Schedule> solo_schedule(int competitors, int games);

// With 0 rounds, two more than a knockout would take, up to half the field. There are never so many
// that two would meet twice.
std::unique_ptr<Schedule> swiss_schedule(int competitors, int games, int rounds);

// The first competitors are seeded apart and get the byes. A tie is followed by up to four more
// pairs of games, and then settled by a lot that `seed` draws.
std::unique_ptr<Schedule> knockout_schedule(int competitors, int games, std::uint64_t seed);

}  // namespace arbiter::tournament
