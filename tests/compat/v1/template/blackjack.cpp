#include <arbiter/blackjack/player.hpp>

using arbiter::blackjack::Action;
using arbiter::blackjack::View;

// Doubles on 11, and risks going bust only against a strong up card.
Action choose(const View& view, arbiter::Turn& /*turn*/) {
  const int total = view.hand().total().best();
  const bool dealer_is_weak = view.up_card().value() >= 2 && view.up_card().value() <= 6;
  if (total == 11 && view.allows(Action::Double)) return Action::Double;
  return total < (dealer_is_weak ? 12 : 17) ? Action::Hit : Action::Stand;
}

ARBITER_PLAYER(choose)
