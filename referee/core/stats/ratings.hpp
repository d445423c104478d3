// Bradley-Terry ratings for a field of players, in logistic Elo, with 95% intervals.
#pragma once

#include <optional>
#include <vector>

#include "stats/bradley_terry.hpp"

namespace arbiter::stats {

// The design of the experiment: who meets whom. It decides how wide the intervals must be.
enum class Design {
  RoundRobin,
  Gauntlet,  // players are ranked by their scores, against opponents that are not the same for all
  Adaptive,  // each meets a few of the others, who are chosen by the results so far
  Solo,      // each player has one score for a deal, which is set against every other's
};

// The results of a field of distinct players.
struct Results {
  std::vector<int> entries;  // for each player, how many identical entries it stands for
  std::vector<Encounter> encounters{};
  std::optional<int> anchor{};
  Design design = Design::RoundRobin;
};

struct Rating {
  // Empty for a player whom no chain of games links to the anchor or, with none, to the largest
  // group of players.
  std::optional<double> value{};
  // Empty where the results set no bound, as above a player who won every game.
  std::optional<double> low{};
  std::optional<double> high{};
  // Among the entries. Identical ones share the best of their places.
  int best_rank = 1;
  int worst_rank = 1;
};

// One for each player. The anchor's rating is 0. With no anchor, that is the mean rating of the
// entries that have both bounds.
std::vector<Rating> rate(const Results& results);

}  // namespace arbiter::stats
