// The one include of a Cribbage plugin, whose function is
//
//   Card choose(const View& view, arbiter::Turn& turn);
//
// It returns one card: for the crib while `view.is_discarding()`, and after that for the pile. It
// is never asked to say go or to count a hand: the referee does that.
#pragma once

#include <arbiter/cribbage/scoring.hpp>
#include <arbiter/cribbage/view.hpp>
#include <arbiter/player.hpp>
