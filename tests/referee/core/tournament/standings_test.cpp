#include "tournament/standings.hpp"

#include <cmath>
#include <cstdio>
#include <numbers>

#include <gtest/gtest.h>

#include <arbiter/random.hpp>

#include "games/shipped.hpp"

namespace arbiter::tournament {
namespace {

constexpr int lone_entries = 16;

v1::TournamentSpec blackjack_class() {
  v1::TournamentSpec spec;
  spec.set_name("class");
  spec.mutable_settings()->set_game("blackjack");
  for (int number = 0; number < lone_entries; ++number) {
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(std::to_string(number));
    entry.set_player("random");
    entry.set_version(entry.name());
  }
  return spec;
}

// How often a rating's interval holds the truth, when `score` gives an entry's score on a deal.
template <typename Score>
double coverage(double elo_apart, Score score) {
  constexpr int fields = 30;
  const auto truth = [&](int entry) { return elo_apart * (entry - (lone_entries - 1) / 2.0); };
  Random random(3);
  double covered = 0;
  for (int field = 0; field < fields; ++field) {
    TournamentState state(shipped_games(), blackjack_class(), 1);
    for (const ScheduledGame& scheduled : state.next_wave()) {
      const double luck = std::ldexp(static_cast<double>(random()), -64);
      state.record(scheduled, {.scores = {score(truth(scheduled.seats[0]), luck), 0},
                               .fingerprint = random()});
    }
    const v1::Tournament tournament = standings_of(state);
    for (const v1::Standing& standing : tournament.standings()) {
      const double elo = truth(std::stoi(standing.tally().name()));
      covered += standing.rating_low() <= elo && elo <= standing.rating_high() ? 1 : 0;
    }
  }
  std::printf("covered %.1f%%\n", 100 * covered / (fields * lone_entries));
  return covered / (fields * lone_entries);
}

TEST(Standings, IntervalsOfLonePlayersAllowForOneScoreMeetingTheWholeField) {
  // Gumbel's distribution is the one under which scores compare as the ratings assume.
  const auto fine = [](double elo, double luck) {
    return elo * std::numbers::ln10 / 400 - std::log(-std::log(luck));
  };
  const auto coarse = [](double /*elo*/, double luck) { return std::round(luck); };
  EXPECT_NEAR(coverage(20, fine), 0.96, 0.035);
  EXPECT_NEAR(coverage(0, coarse), 0.95, 0.035);
}

}  // namespace
}  // namespace arbiter::tournament
