#include <arbiter/reversi/player.hpp>

using arbiter::reversi::Position;
using arbiter::reversi::Square;

// Plays the move that leaves the opponent the fewest replies. Ties go to a random one.
Square choose(const Position& position, arbiter::Turn& turn) {
  const auto replies = [&](Square move) { return position.play(move).legal_moves().size(); };
  Square best = turn.random().pick(position.legal_moves());
  for (const Square move : position.legal_moves()) {
    if (replies(move) < replies(best)) best = move;
  }
  return best;
}

ARBITER_PLAYER(choose)
