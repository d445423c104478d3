// The one include of a Dots and Boxes plugin, whose function is
//
//   Line choose(const Position& position, arbiter::Turn& turn);
//
// After closing a box it is asked again.
#pragma once

#include <arbiter/dots-and-boxes/position.hpp>
#include <arbiter/player.hpp>
