#pragma once

#include <functional>

#include "sandbox/player_limits.hpp"

namespace arbiter {

struct HostSettings {
  PlayerLimits limits;
  bool trusted = false;
  std::function<void(int pid)> before_loading{};
};

}  // namespace arbiter
