// The one include of a Battleship plugin, whose function is
//
//   std::string choose(const View& view, arbiter::Turn& turn);
//
// It returns a ship while `view.length_to_place()` is not 0, and after that a square to shoot at.
#pragma once

#include <arbiter/battleship/view.hpp>
#include <arbiter/player.hpp>
