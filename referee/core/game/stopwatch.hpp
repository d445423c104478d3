#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "game/turn.hpp"
#include "time/clock.hpp"

namespace arbiter {

// Times one turn of a seat that moves through gRPC. The seat is not charged until it has been told
// of the turn, nor while the referee is stalled (stopped, swapped out or starved of a core).
class Stopwatch {
 public:
  // How often the referee must sample the clock, to notice a stall.
  static constexpr Duration poll_interval = std::chrono::milliseconds(20);

  // `worked` is the CPU time of the game's thread so far. Time that this thread spent running is
  // not a stall, or a caller could stop its own clock with costly calls.
  struct Sample {
    Instant when;
    Duration worked{};
  };

  // A turn without a limit is not `watched`: the referee sleeps through it, and all of it counts.
  Stopwatch(Sample first, bool watched) : start_(first.when), last_(first), watched_(watched) {}

  // Any thread may call it. Only the first call counts.
  void told(Instant when) {
    Instant untold = Instant::max();
    told_.compare_exchange_strong(untold, when);
  }

  void sample(Sample next) {
    const Span idle{last_.when + (next.worked - last_.worked), next.when};
    if (is_stall(idle)) stalls_.push_back(idle);
    last_ = next;
  }

  [[nodiscard]] Timing read(Instant when) const {
    const Span turn{std::min(told_.load(), when), when};
    Duration charged = turn.to - turn.from;
    for (const Span stall : stalls_) charged -= overlap(turn, stall);
    if (const Span unseen{last_.when, when}; is_stall(unseen)) charged -= overlap(turn, unseen);
    const Duration wall = std::max(when - start_, Duration{});
    charged = std::clamp(charged, Duration{}, wall);
    return {.charged = charged, .wall = wall, .delay = wall - charged};
  }

 private:
  struct Span {
    Instant from;
    Instant to;
  };

  static Duration overlap(Span one, Span other) {
    return std::max(std::min(one.to, other.to) - std::max(one.from, other.from), Duration{});
  }

  [[nodiscard]] bool is_stall(Span span) const {
    return watched_ && span.to - span.from > 2 * poll_interval;
  }

  Instant start_;
  Sample last_;
  bool watched_;
  std::atomic<Instant> told_{Instant::max()};
  std::vector<Span> stalls_;
};

}  // namespace arbiter
