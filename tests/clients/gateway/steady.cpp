// A plugin whose games a test can foresee: f3 when it can, as in the course brief's example, and
// otherwise the first legal move from a1.
#include <arbiter/reversi/player.hpp>

using arbiter::reversi::Position;
using arbiter::reversi::Square;

Square choose(const Position& position, arbiter::Turn& /*turn*/) {
  const Square f3 = *Square::parse("f3");
  return position.legal_moves().contains(f3) ? f3 : *position.legal_moves().begin();
}

ARBITER_PLAYER(choose)
