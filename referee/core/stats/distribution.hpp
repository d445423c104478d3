#pragma once

#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

namespace arbiter::stats {

// Weights on scores that are evenly spaced from 0 to 1.
struct Distribution {
  std::vector<double> weights;

  [[nodiscard]] std::size_t size() const { return weights.size(); }

  [[nodiscard]] double score(std::size_t index) const {
    return static_cast<double>(index) / static_cast<double>(size() - 1);
  }

  [[nodiscard]] double total() const { return std::reduce(weights.begin(), weights.end()); }

  [[nodiscard]] double mean() const {
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) sum += weights[i] * score(i);
    return sum / total();
  }

  [[nodiscard]] double deviation() const {
    const double centre = mean();
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) sum += weights[i] * std::pow(score(i) - centre, 2);
    return std::sqrt(sum / total());
  }
};

}  // namespace arbiter::stats
