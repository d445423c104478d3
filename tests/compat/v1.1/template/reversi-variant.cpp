#include <arbiter/reversi/player.hpp>

// These play on every board, and by the rules in position.rules.
using arbiter::reversi::variant::Position;
using arbiter::reversi::variant::Square;

// Plays the move that would do best if the game ended with it, whichever the goal is.
Square choose(const Position& position, arbiter::Turn& turn) {
  Square best = turn.random().pick(position.legal_moves());
  for (const Square move : position.legal_moves()) {
    if (position.play(move).final_lead() < position.play(best).final_lead()) best = move;
  }
  return best;
}

ARBITER_PLAYER(choose)
