// The games that grades rest on. Each entry plays a series against each of the rubric's baselines:
// first the tournament's number of games, and then more while a threshold is inside the interval of
// its score. A series uses the games of the standings where it can, and adds none to them.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <arbiter/v1/grade.pb.h>

#include "tournament/conditions.hpp"
#include "tournament/scoreboard.hpp"

namespace arbiter::tournament {

// Whether other games might have put the score on the other side of `threshold`, from 0 to 1.
bool is_close(const v1::GradedScore& score, double threshold);

// For each baseline that the rubric names, in its order: the name and the thresholds, with no
// games.
std::vector<v1::GradedScore> unplayed_scores(const v1::Rubric& rubric);

class BaselineGames {
 public:
  BaselineGames() = default;
  // Every series begins at `first_deal`.
  BaselineGames(const v1::Rubric& rubric, const Conditions& conditions, const Field& field,
                const std::vector<bool>& is_baseline, int first_deal);

  // Takes every game, whether or not it is one of the standings.
  void record(const ScheduledGame& scheduled, const GameResult& result);

  // The games that are missing. Call it once the standings, and then each wave, have been recorded.
  // What it asks for follows from the results alone, and not from their order.
  std::vector<ScheduledGame> next_wave();

  // Ends each series at its last whole step. False, with no change, if one has not got that far.
  bool forgo_extra_games();

  [[nodiscard]] std::vector<v1::GradedScore> scores(int competitor) const;
  // The competitor's tally in each of its series, without the extra games.
  [[nodiscard]] std::vector<v1::Tally> usual_tallies(int competitor) const;

 private:
  struct Series {
    int entry;
    int baseline;
    int wanted;  // deals
    v1::GradedScore score;
    int counted = 0;
    v1::Tally usual_tally{};
    Scoreboard scoreboard{2};  // the entry is 0 and the baseline 1
  };
  using Key = std::tuple<int, int, int>;  // the deal and the seats

  static Key key_of(const ScheduledGame& game) { return {game.deal, game.seats[0], game.seats[1]}; }
  // Those of the deals that are wanted and not yet counted.
  [[nodiscard]] std::vector<ScheduledGame> uncounted(const Series& series) const;
  [[nodiscard]] bool has_results(const Series& series) const;
  void count(Series& series) const;
  [[nodiscard]] bool needs_more(const Series& series) const;

  bool solo_ = false;
  int first_deal_ = 0;
  int usual_deals_ = 0;
  int max_deals_ = 0;
  std::vector<bool> is_baseline_;
  std::vector<Series> series_;
  std::map<Key, GameResult> results_;
};

}  // namespace arbiter::tournament
