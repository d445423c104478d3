#pragma once

#include <algorithm>
#include <stop_token>

#include <arbiter/error.hpp>

#include "sandbox/waiter.hpp"

namespace arbiter {

// Waits, but throws Error::Cancelled soon after a stop is requested.
class StopWaiter final : public Waiter {
 public:
  explicit StopWaiter(std::stop_token stop) : stop_(std::move(stop)) {}

  bool wait(std::span<pollfd> descriptors, Instant deadline) override {
    constexpr Duration poll_interval = std::chrono::milliseconds(50);
    while (!stop_.stop_requested()) {
      const Instant next = std::min(deadline, now() + poll_interval);
      if (PlainWaiter().wait(descriptors, next)) return true;
      if (next == deadline) return false;
    }
    throw Error(Error::Cancelled, "interrupted");
  }

 private:
  std::stop_token stop_;
};

}  // namespace arbiter
