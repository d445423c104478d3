#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "quota/caller.hpp"
#include "time/clock.hpp"

namespace arbiter {

// Counts what callers take and never give back, such as names or room on the disk. The count starts
// afresh each day. Any thread may use it.
class DailyAllowance {
 public:
  struct Limits {
    std::int64_t per_address;
    std::int64_t per_connection;
  };

  // `name` is for the metrics. `what` follows a number in a message, as "new names".
  DailyAllowance(std::string name, std::string what)
      : name_(std::move(name)), what_(std::move(what)) {}

  // Throws Error::OverLimit, naming the limit, if the caller has reached one today.
  void require(const Caller& caller, const Limits& limits, Instant when = now());

  void charge(const Caller& caller, std::int64_t amount, Instant when = now());

 private:
  using Counts = std::map<std::string, std::int64_t>;

  void start_day_if_due(Instant when);

  std::string name_;
  std::string what_;
  std::mutex mutex_;
  Instant day_ends_ = Instant::min();
  Counts by_address_;
  Counts by_connection_;
};

}  // namespace arbiter
