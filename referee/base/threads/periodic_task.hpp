#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "errors/catch_error.hpp"
#include "time/clock.hpp"

namespace arbiter {

// Sleeps, unless stopped first. False once stopped.
inline bool sleep_unless_stopped(Duration time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

// Calls `task` on a thread of its own, again and again until destroyed. A slow call is followed by
// a longer pause, so that the task takes about a twentieth of the time at most. What it throws is
// ignored.
class PeriodicTask {
 public:
  PeriodicTask(Duration interval, std::function<void()> task)
      : thread_([interval, task = std::move(task)](const std::stop_token& stop) {
          for (Duration pause = interval; sleep_unless_stopped(pause, stop);) {
            pause = std::clamp<Duration>(20 * time_of(task), interval, 50 * interval);
          }
        }) {}

 private:
  static Duration time_of(const std::function<void()>& task) {
    const Instant start = now();
    std::ignore = catch_error(task);
    return now() - start;
  }

  std::jthread thread_;
};

}  // namespace arbiter
