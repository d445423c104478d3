// The one include of a Reversi plugin, whose function is
//
//   Square choose(const Position& position, arbiter::Turn& turn);
//
// It is never asked to pass: the referee does that. For other sizes and rules, see variant.hpp.
#pragma once

#include <arbiter/player.hpp>
#include <arbiter/reversi/position.hpp>
#include <arbiter/reversi/variant.hpp>
