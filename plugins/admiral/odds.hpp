#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <arbiter/battleship/view.hpp>
#include <arbiter/random.hpp>

namespace admiral {

using arbiter::battleship::Sea;
using arbiter::battleship::Ship;
using arbiter::battleship::Square;
using arbiter::battleship::square_count;
using arbiter::battleship::Squares;

// How likely each square is to hold a ship, up to a common factor, if the fleet was placed
// uniformly at random. It goes through every way in which the ships afloat can explain the hits,
// and lets the other ships lie anywhere that they fit.
class Odds {
 public:
  explicit Odds(const Sea& sea) {
    const Squares blocked = sea.shots() ^ sea.hits;
    for (const int length : sea.afloat()) {
      Afloat& ship = ships_.emplace_back();
      for (const Ship& berth : arbiter::battleship::placements(length, blocked)) {
        const Squares hull = berth.squares();
        if ((hull & sea.hits) == hull) continue;  // it would have been reported sunk
        ((hull & sea.hits).any() ? ship.on_hits : ship.clear).push_back(berth);
      }
    }
    explain(sea.hits, {});
    for (const Afloat& ship : ships_) {
      for (const Ship& berth : ship.clear) add(berth, ship.clear_weight / ship.ways_clear());
    }
  }

  [[nodiscard]] double at(Square square) const { return weights_[square.index]; }

 private:
  struct Afloat {
    std::vector<Ship> clear;
    std::vector<Ship> on_hits;
    const Ship* chosen = nullptr;  // of `on_hits`, in the explanation being built
    double clear_weight = 0;       // of the explanations that do not use this ship

    [[nodiscard]] double ways_clear() const { return static_cast<double>(clear.size()); }
  };

  void explain(const Squares& hits, const Squares& occupied) {
    if (--steps_left_ < 0) return;
    if (hits.none()) return count_explanation();
    std::size_t hit = 0;
    while (!hits[hit]) ++hit;
    for (Afloat& ship : ships_) {
      if (ship.chosen != nullptr) continue;
      for (const Ship& berth : ship.on_hits) {
        const Squares hull = berth.squares();
        if (!hull[hit] || (hull & occupied).any()) continue;
        ship.chosen = &berth;
        explain(hits & ~hull, occupied | hull);
      }
      ship.chosen = nullptr;
    }
  }

  void count_explanation() {
    double weight = 1;
    for (const Afloat& ship : ships_) weight *= ship.chosen == nullptr ? ship.ways_clear() : 1;
    for (Afloat& ship : ships_) {
      if (ship.chosen == nullptr) ship.clear_weight += weight;
      if (ship.chosen != nullptr) add(*ship.chosen, weight);
    }
  }

  void add(const Ship& berth, double weight) {
    for (int step = 0; step < berth.length; ++step) weights_[berth.at(step).index] += weight;
  }

  std::vector<Afloat> ships_;
  std::array<double, square_count> weights_{};
  int steps_left_ = 5000;  // runs out only if earlier turns left many hits unpursued
};

inline Square likeliest_square(const Sea& sea, arbiter::Random& random) {
  std::vector<Square> squares = sea.untried();
  random.shuffle(squares);
  const Odds odds(sea);
  return std::ranges::max(squares, {}, [&](Square square) { return odds.at(square); });
}

// Completes a fleet so that every completion is equally likely.
inline std::vector<Ship> random_fleet(const std::vector<Ship>& placed, arbiter::Random& random) {
  using arbiter::battleship::ship_lengths;
  std::vector<Ship> fleet = placed;
  while (fleet.size() < ship_lengths.size()) {
    const Ship ship = random.pick(arbiter::battleship::placements(ship_lengths[fleet.size()]));
    const bool overlaps = (ship.squares() & squares_of(fleet)).any();
    fleet.push_back(ship);
    if (overlaps) fleet = placed;
  }
  return fleet;
}

}  // namespace admiral
