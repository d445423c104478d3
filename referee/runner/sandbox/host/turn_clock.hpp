#pragma once

#include <atomic>
#include <mutex>

#include "time/clock.hpp"

namespace arbiter::host {

// Tells a plugin how much of its clock this turn has used. The referee's TimeMeter decides the real
// charge, from files in /proc that a host cannot read. This is an estimate that errs on the high
// side, so that a plugin which heeds it is never late.
//
// About once a millisecond, a caller checks whether its own thread has slept since its last check.
// If not, the process wanted a core all along, and only its CPU time counts. If so, wall time does.
// A plugin that has never asked pays for no system call, so the time until it first asks counts
// whole.
class TurnClock {
 public:
  void start();

  // Any thread may call it. Most calls make no system call.
  Duration used();

 private:
  void sample();

  std::atomic<Instant> next_sample_;
  std::atomic<Instant> origin_;  // the turn's start, moved forward by the time that is not charged

  std::mutex mutex_;
  bool was_asked_ = false;
  Instant started_;
  Instant sampled_;
  Duration cpu_at_start_{};
  Duration cpu_at_sample_{};
  Duration waited_{};  // for a core
};

}  // namespace arbiter::host
