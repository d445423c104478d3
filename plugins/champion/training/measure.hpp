#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "champion/eval/network.hpp"
#include "champion/training/sample.hpp"

namespace arbiter::champion {

// The root mean square of some errors.
class Spread {
 public:
  void add(double error) {
    squares_ += error * error;
    ++count_;
  }
  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double deviation() const { return std::sqrt(squares_ / std::max(count_, 1.0)); }

 private:
  double squares_ = 0;
  double count_ = 0;
};

// Root-mean-square errors in discs, for 1 to 10 empty squares, 11 to 20, and so on.
using ErrorsByPhase = std::array<double, 6>;

ErrorsByPhase measure_errors(const Network& network, std::span<const Sample> samples);

}  // namespace arbiter::champion
