#include <arbiter/qubic/player.hpp>

using arbiter::qubic::Cell;
using arbiter::qubic::Position;

// Completes a line if it can, or else blocks the opponent's, or else plays anywhere.
Cell choose(const Position& position, arbiter::Turn& turn) {
  auto moves = position.winning_moves();
  if (moves.empty()) moves = position.swapped().winning_moves();
  if (moves.empty()) moves = position.empties();
  return turn.random().pick(moves);
}

ARBITER_PLAYER(choose)
