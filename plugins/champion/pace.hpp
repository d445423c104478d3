#pragma once

#include <optional>

#include "champion/engine.hpp"

namespace arbiter::champion {

struct TimeLeft {
  std::optional<Seconds> bank{};
  Seconds increment{};
  std::optional<Seconds> for_this_move{};
};

// How long to think, leaving enough for the answer to arrive in time.
Limits pace(const TimeLeft& time, int empties);

}  // namespace arbiter::champion
