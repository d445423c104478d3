#include "stats/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "stats/distribution.hpp"
#include "stats/sprt.hpp"

namespace arbiter::stats {
namespace {

double logistic_elo(double score) { return 400 * std::log10(score / (1 - score)); }

// Sets the values that exist, and says why the others do not.
std::string estimate(Counts counts, v1::Comparison& comparison) {
  const Distribution seen{{counts.begin(), counts.end()}};
  const std::string unit = counts.size() == 5 ? "pair of games" : "game";
  if (seen.total() == 0) return "There is no " + unit + " to judge by.";
  const double mean = seen.mean();
  if (mean == 1) return "The first player won every game, so its lead has no bound.";
  if (mean == 0) return "The first player lost every game, so its deficit has no bound.";
  comparison.set_elo(logistic_elo(mean));
  if (seen.deviation() == 0) {
    const bool all_drawn = counts.size() == 3 && mean == 0.5;
    const std::string outcome = all_drawn ? " was drawn" : " had the same score";
    return "Every " + unit + outcome + ", so the error cannot be estimated.";
  }
  const double standard_error = seen.deviation() / std::sqrt(seen.total());
  comparison.set_los(50 * std::erfc((0.5 - mean) / standard_error / std::numbers::sqrt2));
  const double low = mean - z_95 * standard_error;
  const double high = mean + z_95 * standard_error;
  if (low <= 0 || high >= 1) return "There are too few games to put a bound on the error.";
  comparison.set_error((logistic_elo(high) - logistic_elo(low)) / 2);
  return {};
}

}  // namespace

v1::Comparison compare(Counts counts, const std::optional<v1::Sprt>& sprt) {
  v1::Comparison comparison;
  comparison.mutable_counts()->Add(counts.begin(), counts.end());
  comparison.set_remark(estimate(counts, comparison));
  if (sprt) {
    *comparison.mutable_sprt() = *sprt;
    comparison.set_llr(log_likelihood_ratio(counts, *sprt));
    comparison.set_verdict(verdict(comparison.llr()));
  }
  return comparison;
}

// Wilson's interval, for as many independent wins and losses as would vary as these results do.
std::pair<double, double> score_interval(double score, const Evidence& evidence) {
  if (evidence.games() == 0) return {0, 1};
  const double mean = evidence.points() / evidence.games();
  Variation variation;
  variation.add(evidence, mean);
  const double weight = z_95 * z_95 * variation.dispersion(1) / evidence.games();
  const double centre = (score + weight / 2) / (1 + weight);
  const double error = std::sqrt(weight * score * (1 - score) + weight * weight / 4) / (1 + weight);
  return {std::clamp(centre - error, 0.0, score), std::clamp(centre + error, score, 1.0)};
}

}  // namespace arbiter::stats
