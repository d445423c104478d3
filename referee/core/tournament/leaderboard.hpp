// The ratings of an arena, and the choice of the games that improve them most.
//
// Its user enters each version, asks `next` what to play, and gives each result to `record`. After
// a restart, entering the same versions and recording the stored results gives the same ratings.
// It knows a version by the hash of its content, so identical versions share their games.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stats/running_fit.hpp"
#include "tournament/conditions.hpp"
#include "tournament/repeats.hpp"

namespace arbiter::tournament {

// Two games on one deal: one from each seat or, in a game with one seat, one by each version.
struct LeaderboardPair {
  std::array<std::string, 2> versions;
  int deal = 0;
};

// The pair's games, ready to be played. In game N, `competitors[N]` has the first seat.
std::array<v1::GameRecord, 2> records_of(const Conditions& conditions, const LeaderboardPair& pair,
                                         std::array<Competitor, 2> competitors);

// In Elo, with a 95% interval.
struct LeaderboardRating {
  std::optional<double> value{};  // empty before the first result
  std::optional<double> low{};    // empty until it has scored
  std::optional<double> high{};   // empty until it has dropped a point
  int games = 0;
  bool settled = false;  // it asks for no more games
};

class Leaderboard {
 public:
  // A version asks for games until its interval reaches this far on each side, in Elo, or it has
  // played this many.
  static constexpr double narrow = 60;
  static constexpr int max_games = 240;

  explicit Leaderboard(bool solo) : solo_(solo) {}

  // The version replaces the owner's earlier one, which keeps its rating and plays no more.
  // A baseline is an owner of its own.
  void enter(const std::string& owner, const std::string& version);
  void withdraw(const std::string& owner);

  // Empty while nothing is worth playing. That can change only with a call of `enter`, `record` or
  // `abandon`. Many pairs may be under way at once.
  [[nodiscard]] std::optional<LeaderboardPair> next();

  // `results` are in the order of `records_of`. Both versions must have been entered.
  void record(const LeaderboardPair& pair, const std::array<GameResult, 2>& results);

  // The pair could not be played, through no fault of the players.
  void abandon(const LeaderboardPair& pair);

  // Of every version that was ever entered, all on one scale. The version `anchor` is at 0. If that
  // has no rating, the mean of the current versions is.
  [[nodiscard]] std::map<std::string, LeaderboardRating> ratings(const std::string& anchor = {});

 private:
  struct Version {
    std::string hash;
    int games = 0;
    int pairs_under_way = 0;
  };

  struct Owner {
    int version = nobody;
    long pairs_asked = 0;
  };

  // What has passed between two versions.
  struct Meetings {
    int deals = 0;
    int under_way = 0;
    int copies_in_a_row = 0;
  };

  // How far the interval reaches on each side, in Elo.
  [[nodiscard]] double error(int version) const;
  [[nodiscard]] bool wants_games(int version, int games_to_come) const;
  [[nodiscard]] std::optional<int> best_opponent(int version) const;
  [[nodiscard]] double origin(const std::string& anchor) const;
  [[nodiscard]] int games_per_pair() const { return solo_ ? 1 : 2; }

  bool solo_;
  std::vector<Version> versions_;  // numbered as the players of `fit_`
  std::map<std::string, int> numbers_;
  std::map<std::string, Owner> owners_;
  std::map<std::pair<int, int>, Meetings> meetings_;  // the lower number first
  stats::RunningFit fit_;
  Repeats repeats_;
  long most_pairs_asked_ = 0;
  int results_ = 0;
  int results_at_fit_ = 0;
};

}  // namespace arbiter::tournament
