// The one include of a Qubic plugin, whose function is
//
//   Cell choose(const Position& position, arbiter::Turn& turn);
#pragma once

#include <arbiter/player.hpp>
#include <arbiter/qubic/position.hpp>
