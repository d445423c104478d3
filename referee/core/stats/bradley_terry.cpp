#include "stats/bradley_terry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace arbiter::stats {
namespace {

// The slope and the curvature of the log-likelihood.
std::pair<Vector, Cholesky> derivatives(const Vector& strengths,
                                        std::span<const Encounter> encounters, double prior_games) {
  Vector slope(strengths.size());
  Matrix curvature(strengths.size(), Vector(strengths.size()));
  for (std::size_t i = 0; i < strengths.size(); ++i) {
    const double expected = expected_score(strengths[i]);
    slope[i] = prior_games * (0.5 - expected);
    curvature[i][i] = prior_games * expected * (1 - expected);
  }
  for (const auto& [first, second, evidence] : encounters) {
    const double expected = expected_score(strengths[first] - strengths[second]);
    const double surprise = evidence.points() - evidence.games() * expected;
    const double weight = evidence.games() * expected * (1 - expected);
    slope[first] += surprise;
    slope[second] -= surprise;
    curvature[first][first] += weight;
    curvature[second][second] += weight;
    curvature[first][second] -= weight;
    curvature[second][first] -= weight;
  }
  return {slope, Cholesky(std::move(curvature))};
}

double dispersion_of(const Vector& strengths, std::span<const Encounter> encounters) {
  Variation variation;
  for (const auto& [first, second, evidence] : encounters) {
    variation.add(evidence, expected_score(strengths[first] - strengths[second]));
  }
  return variation.dispersion(static_cast<int>(strengths.size()) - 1);
}

}  // namespace

// Newton's method, in steps short enough not to overshoot.
Fit fit_strengths(int players, std::span<const Encounter> encounters, double prior_games) {
  Vector strengths(players);
  for (int steps_left = 200;; --steps_left) {
    auto [slope, curvature] = derivatives(strengths, encounters, prior_games);
    const Vector step = curvature.backward(curvature.forward(slope));
    double longest = 0;
    for (const double change : step) longest = std::max(longest, std::abs(change));
    if (longest < 1e-7 || steps_left == 0) {
      return {strengths, std::move(curvature), dispersion_of(strengths, encounters)};
    }
    for (std::size_t i = 0; i < step.size(); ++i) strengths[i] += step[i] / std::max(1.0, longest);
  }
}

}  // namespace arbiter::stats
