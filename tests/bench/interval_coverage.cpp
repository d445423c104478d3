// How often a tournament's 95% intervals hold the long-run values, with real deterministic players.
//
// usage: interval_coverage PLAYERS TOURNAMENTS
//
// It plays every game that the players can have, once. Each tournament then has a seed of its own
// and goes through the referee's schedule, openings and standings, with its games looked up.
// It fails if any kind of interval holds less than 93% of the time.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "game_table.hpp"
#include "games/shipped.hpp"
#include "stats/ratings.hpp"
#include "tournament/standings.hpp"

namespace {

using namespace arbiter;
using searchers::GameTable;
using tournament::TournamentState;

constexpr int baselines = 2;  // the first searchers

struct Scenario {
  std::string title;
  int games;
  v1::TournamentFormat format = v1::TOURNAMENT_FORMAT_ROUND_ROBIN;
  bool anchored = false;
  bool with_copies = false;  // a third of the class hands in the same program
};

v1::TournamentSpec spec_of(const Scenario& scenario, int players) {
  v1::TournamentSpec spec;
  spec.set_name("class");
  spec.set_format(scenario.format);
  spec.mutable_settings()->set_games(scenario.games);
  if (scenario.anchored) spec.set_anchor("0");
  for (int number = 0; number < players; ++number) {
    const bool copied = scenario.with_copies && number % 3 == 2;
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(std::to_string(number));
    entry.set_player("searcher");
    entry.set_version(std::to_string(copied ? 2 : number));
    entry.set_baseline(number < baselines);
  }
  return spec;
}

v1::Tournament play(const v1::TournamentSpec& spec, const GameTable& table) {
  TournamentState state(shipped_games(), spec, 1);
  for (auto wave = state.next_wave(); !wave.empty(); wave = state.next_wave()) {
    for (const tournament::ScheduledGame& game : wave) {
      const v1::GameRecord record = state.conditions().new_record(game, state.field());
      std::string opening;
      for (const v1::MoveRecord& move : record.moves()) opening += move.text();
      const auto searcher = [&](int seat) {
        return std::stoi(state.field()[game.seats.at(seat)].version);
      };
      tournament::GameResult result{.fingerprint = std::hash<std::string>{}(opening)};
      const int half_points = table.half_points(searcher(0), searcher(1), opening);
      if (half_points != 1) result.winner = half_points == 2 ? 0 : 1;
      state.record(game, result);
    }
  }
  return standings_of(state);
}

// What endless games would give each entry. For Swiss, that is an endless round robin.
class LongRun {
 public:
  LongRun(const v1::TournamentSpec& spec, const GameTable& table) : scores_(table.players()) {
    const bool gauntlet = spec.format() == v1::TOURNAMENT_FORMAT_GAUNTLET;
    const auto meet = [&](int one, int other) {
      return one != other && (!gauntlet || (one < baselines) != (other < baselines));
    };
    stats::Results results{std::vector(table.players(), 0)};
    if (!spec.anchor().empty()) results.anchor = 0;
    for (const v1::Entry& entry : spec.entries()) {
      ++results.entries[searchers_.emplace_back(std::stoi(entry.version()))];
    }
    for (int one = 0; one < table.players(); ++one) {
      std::vector<double> scores;
      for (int other = 0; other < table.players(); ++other) {
        if (!meet(one, other)) continue;
        scores.push_back(table.long_run_score(searchers_[one], searchers_[other]));
        if (one > other || searchers_[one] != one || searchers_[other] != other) continue;
        const std::int64_t wins = std::lround(1e6 * scores.back());
        results.encounters.push_back({one, other, {.singles = {1'000'000 - wins, 0, wins}}});
      }
      std::ranges::sort(scores);  // so that identical entries get exactly the same sum
      for (const double score : scores) scores_[one] += score / static_cast<double>(scores.size());
    }
    ratings_ = stats::rate(results);
  }

  [[nodiscard]] double rating(int entry) const {
    return ratings_[searchers_[entry]].value.value_or(NAN);
  }

  [[nodiscard]] int rank(int entry) const {
    const auto is_ahead = [&](double score) { return score > scores_[entry]; };
    return 1 + static_cast<int>(std::ranges::count_if(scores_, is_ahead));
  }

 private:
  std::vector<int> searchers_;
  std::vector<double> scores_;
  std::vector<stats::Rating> ratings_;
};

class Coverage {
 public:
  void add(double low, double truth, double high) {
    ++count_;
    held_ += low <= truth && truth <= high ? 1 : 0;
    widths_.push_back(high - low);
  }

  [[nodiscard]] double percent() const { return 100.0 * held_ / count_; }

  [[nodiscard]] std::string cells() {
    std::ranges::sort(widths_);
    return fmt::format("{:.1f}% | {:.0f}", percent(), widths_[widths_.size() / 2]);
  }

 private:
  int count_ = 0;
  int held_ = 0;
  std::vector<double> widths_;
};

bool measure(const Scenario& scenario, const GameTable& table, int tournaments) {
  v1::TournamentSpec spec = spec_of(scenario, table.players());
  const LongRun long_run(spec, table);
  Coverage ratings;
  Coverage ranks;
  Coverage scores;
  for (int seed = 1; seed <= tournaments; ++seed) {
    spec.mutable_settings()->set_seed(seed);
    const v1::Tournament tournament = play(spec, table);
    for (const v1::Standing& row : tournament.standings()) {
      const int entry = std::stoi(row.tally().name());
      if (row.tally().name() != spec.anchor()) {
        ratings.add(row.has_rating_low() ? row.rating_low() : -HUGE_VAL, long_run.rating(entry),
                    row.has_rating_high() ? row.rating_high() : HUGE_VAL);
      }
      ranks.add(row.best_rank(), long_run.rank(entry), row.worst_rank());
      for (const v1::BaselineScore& score : row.baseline_scores()) {
        const double truth =
            table.long_run_score(std::stoi(row.version()), std::stoi(score.baseline()));
        scores.add(100 * score.low(), 100 * truth, 100 * score.high());
      }
    }
  }
  fmt::print("| {} | {} | {} | {} | {} |\n", scenario.title, scenario.games, ratings.cells(),
             ranks.cells(), scores.cells());
  return std::min({ratings.percent(), ranks.percent(), scores.percent()}) >= 93;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: interval_coverage PLAYERS TOURNAMENTS\n");
    return 2;
  }
  const GameTable table(std::stoi(argv[1]));
  const auto round_robin = v1::TOURNAMENT_FORMAT_ROUND_ROBIN;
  const std::vector<Scenario> scenarios = {
      {"Round robin", 2},
      {"Round robin", 4},
      {"Round robin", 10},
      {"Round robin, anchored", 4, round_robin, true},
      {"Round robin, a third identical", 4, round_robin, false, true},
      {"Gauntlet", 2, v1::TOURNAMENT_FORMAT_GAUNTLET},
      {"Gauntlet", 4, v1::TOURNAMENT_FORMAT_GAUNTLET},
      {"Gauntlet", 10, v1::TOURNAMENT_FORMAT_GAUNTLET},
      {"Swiss", 2, v1::TOURNAMENT_FORMAT_SWISS},
      {"Swiss", 10, v1::TOURNAMENT_FORMAT_SWISS}};
  fmt::print(
      "| Tournament | Games | Ratings | Width | Ranks | Width | Baseline scores | Width |\n");
  bool honest = true;
  for (const Scenario& scenario : scenarios) honest &= measure(scenario, table, std::stoi(argv[2]));
  return honest ? 0 : 1;
}
