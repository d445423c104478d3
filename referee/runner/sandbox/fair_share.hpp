#pragma once

#include <algorithm>
#include <optional>

#include <arbiter/duration.hpp>

namespace arbiter {

// How long a player should think for one move. It is what `should_stop` heeds in every language.
inline Duration fair_share(std::optional<Duration> bank, Duration increment,
                           std::optional<Duration> move_limit) {
  constexpr int moves_to_plan_for = 20;
  constexpr Duration time_to_unwind = std::chrono::milliseconds(2);
  Duration share = std::chrono::hours(24);
  if (move_limit) {
    share = std::max(*move_limit / 2, *move_limit - std::max(*move_limit / 10, time_to_unwind));
  }
  if (!bank) return share;
  return std::min({share, *bank / 2, *bank / moves_to_plan_for + increment * 3 / 4});
}

}  // namespace arbiter
