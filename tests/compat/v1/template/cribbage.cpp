#include <arbiter/cribbage/player.hpp>

using arbiter::Card;
using arbiter::cribbage::View;

// Discards any card, and lays the one that scores the most at once.
Card choose(const View& view, arbiter::Turn& turn) {
  Card best = turn.random().pick(view.legal_cards());
  if (view.is_discarding()) return best;
  for (const Card card : view.legal_cards()) {
    if (view.pile.score(card).total() > view.pile.score(best).total()) best = card;
  }
  return best;
}

ARBITER_PLAYER(choose)
