#pragma once

#include <algorithm>
#include <chrono>

namespace arbiter {

// A rate limit: it allows a burst, and then a steady rate.
class TokenBucket {
 public:
  using Clock = std::chrono::steady_clock;

  TokenBucket(double burst, double per_second) : burst_(burst), per_second_(per_second) {}

  [[nodiscard]] bool take(Clock::time_point now = Clock::now()) {
    spent_ = spent_at(now);
    updated_ = now;
    if (spent_ + 1 > burst_) return false;
    ++spent_;
    return true;
  }

  [[nodiscard]] bool is_full(Clock::time_point now) const { return spent_at(now) == 0; }

 private:
  [[nodiscard]] double spent_at(Clock::time_point now) const {
    return std::max(0.0,
                    spent_ - per_second_ * std::chrono::duration<double>(now - updated_).count());
  }

  double burst_;
  double per_second_;
  double spent_ = 0;
  Clock::time_point updated_;
};

}  // namespace arbiter
