#pragma once

#include <compare>
#include <optional>

namespace arbiter {

// A place at a game, counted from 0.
struct Seat {
  int index = 0;

  friend constexpr auto operator<=>(const Seat&, const Seat&) = default;
};

// Whoever looks at a game: a seat, or a spectator.
using Viewer = std::optional<Seat>;
inline constexpr Viewer spectator = std::nullopt;

}  // namespace arbiter
