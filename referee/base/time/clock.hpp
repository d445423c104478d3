#pragma once

#include <chrono>
#include <cstdint>

#include <arbiter/duration.hpp>

namespace arbiter {

using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

inline Instant now() {
  return std::chrono::time_point_cast<Duration>(std::chrono::steady_clock::now());
}

// Milliseconds since 1970.
inline std::int64_t calendar_ms() {
  const auto since = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since).count();
}

}  // namespace arbiter
