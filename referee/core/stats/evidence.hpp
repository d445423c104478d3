#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace arbiter::stats {

// How often each score came up, from the lowest to the highest: three counts for single games and
// five for pairs.
using Counts = std::span<const std::int64_t>;

// The multiple of a standard error that spans a 95% interval on each side.
inline constexpr double z_95 = 1.959964;

// What the games between two players say, from the side of the first. The two games of a pair share
// an opening or a deal, so they are one observation.
struct Evidence {
  std::array<std::int64_t, 5> pairs{};
  std::array<std::int64_t, 3> singles{};

  // Calls visit(count, games, points) for each kind of observation.
  template <typename Visitor>
  void for_each(Visitor visit) const {
    for (int i = 0; i < 5; ++i) visit(static_cast<double>(pairs.at(i)), 2.0, i / 2.0);
    for (int i = 0; i < 3; ++i) visit(static_cast<double>(singles.at(i)), 1.0, i / 2.0);
  }

  [[nodiscard]] double games() const {
    double sum = 0;
    for_each([&](double count, double games, double /*points*/) { sum += count * games; });
    return sum;
  }

  [[nodiscard]] double points() const {
    double sum = 0;
    for_each([&](double count, double /*games*/, double points) { sum += count * points; });
    return sum;
  }

  [[nodiscard]] Evidence reversed() const {
    Evidence other = *this;
    std::ranges::reverse(other.pairs);
    std::ranges::reverse(other.singles);
    return other;
  }
};

}  // namespace arbiter::stats
