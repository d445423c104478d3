#include "champion/search/probcut.hpp"

#include <algorithm>

namespace arbiter::champion {
namespace {

// To skip a possible probe, the estimate alone must clear a margin this much wider.
constexpr double unprobed_factor = 2.2;

std::int16_t to_margin(double discs) {
  return static_cast<std::int16_t>(std::min<double>(discs * disc, 2 * max_score));
}

}  // namespace

ProbCut::ProbCut(const ErrorModel& errors) {
  for (int empties = 1; empties < square_count; ++empties) {
    for (int depth = 1; depth <= empties; ++depth) {
      const double probe = errors.deviation(empties, probe_depth(depth), depth);
      const double estimate =
          errors.deviation(empties, 0, depth) * (probe_depth(depth) == 0 ? 1 : unprobed_factor);
      for (int caution = 0; caution < full_caution; ++caution) {
        const double deviations = probcut_deviations[caution];
        margins_[caution][empties][depth] = {to_margin(deviations * probe),
                                             to_margin(deviations * estimate)};
      }
    }
  }
}

}  // namespace arbiter::champion
