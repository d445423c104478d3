#pragma once

#include <chrono>

namespace arbiter::course {

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

// The deadline of something that is not waiting for any time.
inline constexpr Instant never = Instant::max();

}  // namespace arbiter::course
