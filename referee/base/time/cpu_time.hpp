#pragma once

#include <chrono>
#include <ctime>
#include <optional>

#include <arbiter/duration.hpp>

namespace arbiter {

// Empty if the clock's process is gone.
inline std::optional<Duration> cpu_time(clockid_t clock) {
  timespec time{};
  if (::clock_gettime(clock, &time) != 0) return std::nullopt;
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

inline Duration thread_cpu_time() { return cpu_time(CLOCK_THREAD_CPUTIME_ID).value_or(Duration{}); }

}  // namespace arbiter
