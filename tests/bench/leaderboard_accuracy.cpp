// How soon an arena's leaderboard places a new version where a round robin would, with real
// deterministic players.
//
// usage: leaderboard_accuracy PLAYERS GAMES
//
// It plays a round robin of GAMES games a pairing. Then all the players enter a leaderboard at
// once. Once that is idle, each in turn enters as a newcomer, with none of its old games, and plays
// until it is idle again. It fails if fewer than 90% of the intervals hold the round robin's
// rating, which has an error of its own.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "games/shipped.hpp"
#include "searchers.hpp"
#include "tournament/leaderboard.hpp"
#include "tournament/standings.hpp"

namespace {

using namespace arbiter;
using namespace arbiter::tournament;

constexpr int near_places = 10;

// A version is a searcher's number, and then anything.
GameResult play_out(const v1::GameRecord& record, const std::string& black,
                    const std::string& white) {
  ladder::Position position = ladder::Position::start();
  std::string opening;
  for (const v1::MoveRecord& move : record.moves()) {
    opening += move.text();
    for (const ladder::Square square : position.legal_moves()) {
      if (to_string(square) == move.text()) position = position.play(square);
    }
  }
  GameResult result{.fingerprint = std::hash<std::string>{}(opening)};
  const int half_points = searchers::play(std::stoi(black), std::stoi(white), position);
  if (half_points != 1) result.winner = half_points == 2 ? 0 : 1;
  return result;
}

std::map<int, v1::Standing> round_robin(const v1::TournamentSpec& spec) {
  TournamentState state(shipped_games(), spec, 1);
  const Field& field = state.field();
  for (auto wave = state.next_wave(); !wave.empty(); wave = state.next_wave()) {
    for (const ScheduledGame& game : wave) {
      state.record(game, play_out(state.conditions().new_record(game, field),
                                  field[game.seats[0]].version, field[game.seats[1]].version));
    }
  }
  const v1::Tournament tournament = standings_of(state);
  std::map<int, v1::Standing> standings;
  for (const v1::Standing& row : tournament.standings()) standings[std::stoi(row.version())] = row;
  return standings;
}

class Arena {
 public:
  explicit Arena(const v1::TournamentSpec& spec) : conditions_(shipped_games(), spec.settings()) {
    for (const v1::Entry& entry : spec.entries()) enter(entry.version());
  }

  // It has no earlier version, whose rating would give it a start.
  void enter(const std::string& version) {
    std::string& current = current_[std::stoi(version)];
    leaderboard_.withdraw(current);
    current = version;
    leaderboard_.enter(version, version);
  }

  bool play_pair() {
    const auto pair = leaderboard_.next();
    if (!pair) return false;
    const auto& [first, second] = pair->versions;
    const auto records = records_of(conditions_, *pair, {{{first, first}, {second, second}}});
    leaderboard_.record(*pair,
                        {play_out(records[0], first, second), play_out(records[1], second, first)});
    return true;
  }

  // With its rank.
  std::pair<LeaderboardRating, int> standing(int player) {
    auto ratings = leaderboard_.ratings();
    const LeaderboardRating own = ratings[current_[player]];
    const auto is_ahead = [&](const auto& other) {
      return ratings[other.second].value > own.value;
    };
    return {own, 1 + static_cast<int>(std::ranges::count_if(current_, is_ahead))};
  }

 private:
  Conditions conditions_;
  Leaderboard leaderboard_{false};
  std::map<int, std::string> current_;
};

class Accuracy {
 public:
  void add(const std::pair<LeaderboardRating, int>& standing, const v1::Standing& truth) {
    const auto& [rating, rank] = standing;
    misses_.push_back(std::abs(rank - truth.rank()));
    games_ += rating.games;
    const bool holds = rating.low.value_or(truth.rating()) <= truth.rating() &&
                       truth.rating() <= rating.high.value_or(truth.rating());
    held_ += holds ? 1 : 0;
  }

  // Returns whether the intervals were honest.
  bool print(const std::string& title) {
    std::ranges::sort(misses_);
    const auto count = static_cast<double>(misses_.size());
    const auto near = std::ranges::upper_bound(misses_, near_places) - misses_.begin();
    fmt::print("| {} | {:.0f} | {} | {:.0f}% | {:.0f}% |\n", title, games_ / count,
               misses_[misses_.size() / 2], 100 * static_cast<double>(near) / count,
               100 * held_ / count);
    return held_ / count >= 0.9;
  }

 private:
  std::vector<int> misses_;
  double games_ = 0;
  double held_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: leaderboard_accuracy PLAYERS GAMES\n");
    return 2;
  }
  const int players = std::stoi(argv[1]);
  v1::TournamentSpec spec;
  spec.set_name("class");
  spec.mutable_settings()->set_games(std::stoi(argv[2]));
  spec.mutable_settings()->set_seed(1);
  for (int number = 0; number < players; ++number) {
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(std::to_string(number));
    entry.set_player("searcher");
    entry.set_version(entry.name());
  }
  const auto truth = round_robin(spec);
  fmt::print("In the round robin each plays {} games.\n", truth.at(0).tally().games());
  fmt::print("| Who | Games | Median miss | Within {} places | Intervals that hold |\n",
             near_places);

  Arena arena(spec);
  while (arena.play_pair()) continue;
  Accuracy everyone;
  for (const auto& [player, row] : truth) everyone.add(arena.standing(player), row);
  bool honest = everyone.print("Everyone at once, when idle");

  std::map<int, Accuracy> by_pairs{{5, {}}, {10, {}}, {20, {}}, {40, {}}};
  Accuracy at_rest;
  for (const auto& [player, row] : truth) {
    arena.enter(fmt::format("{} again", player));
    int pairs = 0;
    for (auto& [due, accuracy] : by_pairs) {
      while (pairs < due && arena.play_pair()) ++pairs;
      accuracy.add(arena.standing(player), row);
    }
    while (arena.play_pair()) continue;
    at_rest.add(arena.standing(player), row);
  }
  for (auto& [due, accuracy] : by_pairs) accuracy.print("A newcomer");
  honest &= at_rest.print("A newcomer, when idle");
  return honest ? 0 : 1;
}
