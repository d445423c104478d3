#pragma once

#include <algorithm>
#include <atomic>

#include "match/turn.hpp"
#include "support/time.hpp"

namespace arbiter {

// Times one turn of a seat that moves through gRPC. The seat is not charged until it has been told
// of the turn, nor while the referee stands still.
class Stopwatch {
 public:
  // How often the referee must look, so as to notice that it stood still.
  static constexpr Duration glance = std::chrono::milliseconds(20);

  explicit Stopwatch(Instant start) : start_(start) {}

  // Any thread may call it. Only the first call counts.
  void told(Instant when) {
    Instant untold = Instant::max();
    told_.compare_exchange_strong(untold, when);
  }

  // The referee meant to look again within a glance of `since`, and did so at `when`.
  void looked(Instant since, Instant when) {
    const Instant told = told_;
    if (when - since > 2 * glance && when > told) stood_still_ += when - std::max(since, told);
  }

  [[nodiscard]] Timing read(Instant when) const {
    const Duration wall = std::max(when - start_, Duration{});
    const Duration charged =
        std::clamp(when - std::min(told_.load(), when) - stood_still_, Duration{}, wall);
    return {.charged = charged, .wall = wall, .delay = wall - charged};
  }

 private:
  Instant start_;
  std::atomic<Instant> told_{Instant::max()};
  Duration stood_still_{};
};

}  // namespace arbiter
