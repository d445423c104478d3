#pragma once

#include <chrono>

namespace arbiter {

using Duration = std::chrono::microseconds;

}  // namespace arbiter
