#include <iostream>

#include <gtest/gtest.h>

#include "admiral/odds.hpp"
#include "sdk/playing.hpp"

namespace admiral {
namespace {

using arbiter::battleship::View;

// Seat 0 hunts a uniformly random fleet. Seat 1's replies are spent on empty squares.
int shots_to_sink(arbiter::Random& random) {
  const auto state = arbiter::testing_games::play("battleship", "a1-e1 a2-d2 a3-c3 a4-c4 a5-b5");
  for (const Ship& ship : random_fleet({}, random)) state->apply(to_string(ship));
  for (int shots = 1;; ++shots) {
    const View view = View::parse(state->view(arbiter::Seat{0}));
    state->apply(to_string(likeliest_square(view.target(), random)));
    if (state->mover().kind == arbiter::Mover::Nobody) return shots;
    state->apply(to_string(Square{square_count - shots}));
  }
}

double mean_shots(int fleets) {
  arbiter::Random random(1);
  double shots = 0;
  for (int fleet = 0; fleet < fleets; ++fleet) shots += shots_to_sink(random);
  return shots / fleets;
}

// One fleet's count has a deviation of 9, so this allows two standard errors.
TEST(Admiral, SinksARandomFleetInAboutFortyFiveShots) { EXPECT_LT(mean_shots(300), 46); }

TEST(Admiral, DISABLED_MeasuredOverManyFleets) {
  const double mean = mean_shots(20'000);
  std::cout << mean << " shots on average\n";
  EXPECT_LE(mean, 45);
}

}  // namespace
}  // namespace admiral
