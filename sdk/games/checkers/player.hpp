// The one include of a Checkers plugin, whose function is
//
//   Move choose(const Position& position, arbiter::Turn& turn);
#pragma once

#include <arbiter/checkers/position.hpp>
#include <arbiter/player.hpp>
