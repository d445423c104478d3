// Bradley-Terry ratings for a field of players, in logistic Elo, with 95% intervals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/bradley_terry.hpp"

namespace arbiter::stats {

struct Rating {
  // Empty for a player whom no chain of games links to the anchor or, with none, to the largest
  // group of players.
  std::optional<double> value{};
  // Empty where the results set no bound, as above a player who won every game.
  std::optional<double> low{};
  std::optional<double> high{};
  int best_rank = 1;
  int worst_rank = 1;
};

enum class Scoring {
  Played,    // each result is a game of its own
  Compared,  // each player has one score for a deal, which is set against every other's
};

// The anchor's rating is 0. With no anchor, that is the mean of the ratings that have both bounds.
std::vector<Rating> rate(int players, std::span<const Encounter> encounters,
                         std::optional<int> anchor = {}, Scoring scoring = Scoring::Played);

}  // namespace arbiter::stats
