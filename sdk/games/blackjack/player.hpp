// The one include of a Blackjack plugin, whose function is
//
//   Action choose(const View& view, arbiter::Turn& turn);
//
// It is asked only while `view.hand()` is under 21 and the dealer has no blackjack.
#pragma once

#include <arbiter/blackjack/view.hpp>
#include <arbiter/player.hpp>
