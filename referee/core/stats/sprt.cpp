#include "stats/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <boost/math/tools/toms748_solve.hpp>
#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "stats/distribution.hpp"

namespace arbiter::stats {
namespace {

constexpr double widest_bound = 500;
constexpr double count_for_zero = 0.001;

// The likeliest distribution, given `seen`, under which `excess` of the score averages 0. By
// Lagrange's method each weight is divided by 1 + x * excess, for the one x that makes it so.
template <typename Excess>
Distribution constrain(const Distribution& seen, Excess excess) {
  std::vector<double> excesses(seen.size());
  for (std::size_t i = 0; i < seen.size(); ++i) excesses[i] = excess(seen.score(i));
  const auto average = [&](double x) {
    double sum = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      sum += seen.weights[i] * excesses[i] / (1 + x * excesses[i]);
    }
    return sum;
  };
  constexpr double inside = 1 - 1e-15;  // the weights must stay positive
  const double low = -inside / std::ranges::max(excesses);
  const double high = -inside / std::ranges::min(excesses);
  double x = average(low) <= 0 ? low : high;
  if (average(low) > 0 && average(high) < 0) {
    std::uintmax_t steps = 200;
    const auto close = [](double a, double b) { return std::abs(a - b) < 1e-15; };
    x = boost::math::tools::toms748_solve(average, low, high, close, steps).first;
  }
  Distribution fitted = seen;
  for (std::size_t i = 0; i < seen.size(); ++i) fitted.weights[i] /= 1 + x * excesses[i];
  // The weight that grew most was divided by what may be nearly 0, so it is better known as the
  // rest of the total, which the exact x leaves unchanged.
  const auto extreme =
      x > 0 ? std::ranges::min_element(excesses) : std::ranges::max_element(excesses);
  double& grown = fitted.weights[extreme - excesses.begin()] = 0;
  grown = seen.total() - fitted.total();
  return fitted;
}

Distribution fit_logistic(const Distribution& seen, double elo) {
  const double mean = 1 / (1 + std::pow(10, -elo / 400));
  return constrain(seen, [&](double score) { return score - mean; });
}

// Fixes (mean - 1/2) / deviation. That is not linear in the weights, so each step solves it as
// linearised at the last step's answer.
Distribution fit_normalized(const Distribution& seen, double elo) {
  const double per_game = elo * std::numbers::ln10 / 800;
  const double ratio = seen.size() == 5 ? per_game * std::numbers::sqrt2 : per_game;
  Distribution fitted{std::vector(seen.size(), 1.0)};
  double deviation = fitted.deviation() / std::hypot(1, ratio);
  double mean = 0.5 + ratio * deviation;
  for (int step = 0; step < 50; ++step) {
    fitted = constrain(seen, [&](double score) {
      return score - 0.5 - ratio * deviation * (1 + std::pow((score - mean) / deviation, 2)) / 2;
    });
    if (std::abs(fitted.deviation() - deviation) + std::abs(fitted.mean() - mean) < 1e-11) break;
    deviation = fitted.deviation();
    mean = fitted.mean();
  }
  return fitted;
}

}  // namespace

v1::Sprt parse_sprt(std::string_view bounds, v1::EloModel model) {
  const auto comma = bounds.find(',');
  const auto elo0 = parse_number<double>(trim(bounds.substr(0, comma)));
  const auto elo1 = parse_number<double>(trim(bounds.substr(comma + 1)));
  if (comma == std::string_view::npos || !elo0 || !elo1) {
    throw Error(Error::Invalid, quote(bounds) + " is not a test's ELO0,ELO1, such as 0,5");
  }
  v1::Sprt sprt;
  sprt.set_elo0(*elo0);
  sprt.set_elo1(*elo1);
  sprt.set_model(model);
  validate(sprt);
  return sprt;
}

void validate(const v1::Sprt& sprt) {
  if (!v1::EloModel_IsValid(sprt.model())) throw Error(Error::Invalid, "unknown Elo model");
  if (-widest_bound <= sprt.elo0() && sprt.elo0() < sprt.elo1() && sprt.elo1() <= widest_bound) {
    return;
  }
  throw Error(Error::Invalid,
              fmt::format("a test needs ELO0 below ELO1, both from -{0} to {0}, not {1},{2}",
                          widest_bound, sprt.elo0(), sprt.elo1()));
}

v1::EloModel parse_model(std::string_view name) {
  for (const v1::EloModel model : {v1::ELO_MODEL_NORMALIZED, v1::ELO_MODEL_LOGISTIC}) {
    if (lower_case(name) == model_name(model)) return model;
  }
  throw Error(Error::Invalid, "unknown model " + quote(name) + "; try normalized or logistic");
}

std::string model_name(v1::EloModel model) {
  return model == v1::ELO_MODEL_LOGISTIC ? "logistic" : "normalized";
}

double log_likelihood_ratio(Counts counts, const v1::Sprt& sprt) {
  if (std::ranges::max(counts) == 0) return 0;
  Distribution seen{{counts.begin(), counts.end()}};
  std::ranges::replace(seen.weights, 0.0, count_for_zero);
  const auto fit = sprt.model() == v1::ELO_MODEL_LOGISTIC ? fit_logistic : fit_normalized;
  const Distribution at_elo0 = fit(seen, sprt.elo0());
  const Distribution at_elo1 = fit(seen, sprt.elo1());
  double llr = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    llr += seen.weights[i] * std::log(at_elo1.weights[i] / at_elo0.weights[i]);
  }
  return llr;
}

v1::SprtVerdict verdict(double llr) {
  if (llr >= llr_bound) return v1::SPRT_VERDICT_ELO1;
  return llr <= -llr_bound ? v1::SPRT_VERDICT_ELO0 : v1::SPRT_VERDICT_UNSPECIFIED;
}

}  // namespace arbiter::stats
