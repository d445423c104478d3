#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <arbiter/v1/tune_service.pb.h>

#include "stats/spsa.hpp"
#include "tournament/match.hpp"

namespace arbiter::tournament {

// The schedule and the state of a tuning run. Its games are those of a match of the player against
// itself, in which each pair is played with other options.
class Tuning {
 public:
  // Throws Error::Invalid if the player cannot be tuned under these settings. For `lag`, see Spsa.
  Tuning(const RulesRegistry& registry, const v1::MatchSettings& settings,
         const std::vector<v1::Parameter>& parameters, const PlayerFacts& player, int lag);

  struct PlannedGame {
    v1::GameRecord record;
    std::vector<OptionMap> options;  // the changed ones, for each seat
  };

  [[nodiscard]] const v1::MatchSettings& settings() const { return match_.settings(); }
  [[nodiscard]] int games_planned() const { return match_.games_planned(); }
  [[nodiscard]] int games_counted() const { return 2 * spsa_.pairs_counted(); }

  // False if the game must wait for the results of earlier ones.
  [[nodiscard]] bool can_play(int number) const;
  [[nodiscard]] PlannedGame plan(int number) const;

  // Takes the games in any order.
  void add(const v1::GameRecord& record);

  // A digit for each pair that has counted: the first side's half points. With the seed and the
  // lag, it is all that a new Tuning needs, in `restore`, to go on from here.
  [[nodiscard]] const std::string& results() const { return results_; }
  void restore(const std::string& results);

  [[nodiscard]] v1::TuneReport report() const;

 private:
  [[nodiscard]] int half_points(int pair, const std::array<GameResult, 2>& games) const;
  void count(int half_points);
  [[nodiscard]] int parts_played() const;

  std::string test_openings_;
  Match match_;
  stats::Spsa spsa_;
  std::map<int, GameResult> waiting_;  // games that have not counted yet, by number
  std::string results_;
  std::vector<std::vector<double>> history_;
  int resumed_ = 0;
  int forfeits_ = 0;
};

}  // namespace arbiter::tournament
