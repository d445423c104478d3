// The one include of a Connect Four plugin, whose function is
//
//   Column choose(const Position& position, arbiter::Turn& turn);
#pragma once

#include <arbiter/connect-four/position.hpp>
#include <arbiter/player.hpp>
