#pragma once

#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace arbiter::stats {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// A positive definite matrix as L times the transpose of L, where L is lower triangular.
class Cholesky {
 public:
  explicit Cholesky(Matrix matrix) : lower_(std::move(matrix)) {
    for (std::size_t i = 0; i < lower_.size(); ++i) {
      Vector& row = lower_[i];
      for (std::size_t j = 0; j < i; ++j) row[j] = (row[j] - dot(row, lower_[j], j)) / lower_[j][j];
      row[i] = std::sqrt(row[i] - dot(row, row, i));
    }
  }

  // Divides by L.
  [[nodiscard]] Vector forward(Vector x) const {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = (x[i] - dot(lower_[i], x, i)) / lower_[i][i];
    return x;
  }

  // Divides by the transpose of L.
  [[nodiscard]] Vector backward(Vector x) const {
    for (std::size_t i = x.size(); i-- > 0;) {
      const double value = x[i] /= lower_[i][i];
      for (std::size_t j = 0; j < i; ++j) x[j] -= lower_[i][j] * value;
    }
    return x;
  }

  static double dot(const Vector& a, const Vector& b, std::size_t count) {
    return std::transform_reduce(a.data(), a.data() + count, b.data(), 0.0);
  }

 private:
  Matrix lower_;
};

}  // namespace arbiter::stats
