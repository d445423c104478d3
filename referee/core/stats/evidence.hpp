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

  void add(int half_points, bool paired, int count = 1) {
    (paired ? pairs.at(half_points) : singles.at(half_points)) += count;
  }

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

// How much results vary around the scores that were fitted to them.
class Variation {
 public:
  // `count` observations, each of `points` in `games` whose expected score is `expected`.
  void add(double count, double games, double points, double expected) {
    seen_ += count * (points - games * expected) * (points - games * expected);
    modelled_ += count * games * expected * (1 - expected);
    observations_ += count;
  }

  void add(const Evidence& evidence, double expected) {
    evidence.for_each(
        [&](double count, double games, double points) { add(count, games, points, expected); });
  }

  // As a multiple of what independent wins and losses would. Draws and lopsided openings make it
  // less than 1, and players who win both games of a pair or neither, more.
  [[nodiscard]] double dispersion(int fitted_values) const {
    const double unfitted = observations_ - fitted_values;
    if (unfitted <= 0) return 1;
    constexpr double pull_to_one = 2;  // worth about eight games
    return (seen_ + pull_to_one) / (modelled_ * unfitted / observations_ + pull_to_one);
  }

 private:
  double seen_ = 0;
  double modelled_ = 0;
  double observations_ = 0;
};

}  // namespace arbiter::stats
