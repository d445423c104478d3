// Limits on the connections and requests from each address.
#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <string>

namespace arbiter::web {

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

// Shared by the connections from one address, which may be those of a whole lecture room.
struct Quota {
  TokenBucket requests{2000, 200};
  TokenBucket costly_calls{300, 4};
};

class Quotas {
 public:
  static constexpr long max_connections = 4096;
  static constexpr long max_connections_per_address = 1024;

  // A connection holds the quota for as long as it is open. Null if there are too many.
  std::shared_ptr<Quota> admit(const std::string& address);

 private:
  std::map<std::string, std::shared_ptr<Quota>> by_address_;
};

}  // namespace arbiter::web
