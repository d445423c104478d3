// The model behind the ratings: a player scores 1 / (1 + exp(other's strength - its own)) a game.
#pragma once

#include <cmath>
#include <numbers>
#include <span>

#include "stats/cholesky.hpp"
#include "stats/evidence.hpp"

namespace arbiter::stats {

inline constexpr double elo_per_strength = 400 / std::numbers::ln10;

// Each player is given this much of a drawn game against a middling opponent.
inline constexpr double usual_prior_games = 0.5;

inline double expected_score(double lead) { return 1 / (1 + std::exp(-lead)); }

// All the games between two players.
struct Encounter {
  int first;
  int second;
  Evidence evidence;
};

struct Fit {
  Vector strengths;
  // Their covariance is `dispersion` times the inverse of `information`.
  Cholesky information;
  double dispersion;
};

// By maximum likelihood, with a draw as half a win. So that every strength is finite, each player
// is also given `prior_games` drawn games against a strength of 0.
Fit fit_strengths(int players, std::span<const Encounter> encounters, double prior_games);

}  // namespace arbiter::stats
