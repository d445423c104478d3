#pragma once

#include <span>

#include <arbiter/blackjack/view.hpp>
#include <arbiter/scene.hpp>

namespace arbiter::blackjack {

struct SettledRound {
  View view;
  Winnings gain;
};

// `settled` are all the rounds that are over, and `rounds` is how many the game has.
scene::Scene draw_scene(const View& view, std::span<const SettledRound> settled, int rounds,
                        bool to_move);

}  // namespace arbiter::blackjack
