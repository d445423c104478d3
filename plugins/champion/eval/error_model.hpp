#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace arbiter::champion {

// How far a shallow search's score lies from a deeper one's: the basis of ProbCut's margins.
// The logarithm of the standard deviation is linear in `terms`.
struct ErrorModel {
  using Terms = std::array<double, 7>;

  Terms coefficients{1.5};

  static Terms terms(int empties, int shallow, int deep) {
    const double phase = empties / 30.0 - 1;
    return {1,
            phase,
            phase * phase,
            phase * phase * phase,
            std::log1p(shallow),
            std::log(deep - shallow),
            deep == empties ? 1.0 : 0.0};
  }

  [[nodiscard]] bool is_plausible() const {
    return std::ranges::all_of(coefficients, [](double value) { return std::abs(value) < 10; });
  }

  // In discs. Needs `shallow < deep <= empties`.
  [[nodiscard]] double deviation(int empties, int shallow, int deep) const {
    const Terms values = terms(empties, shallow, deep);
    return std::exp(std::inner_product(values.begin(), values.end(), coefficients.begin(), 0.0));
  }
};

}  // namespace arbiter::champion
