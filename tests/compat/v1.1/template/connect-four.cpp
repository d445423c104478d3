#include <vector>

#include <arbiter/connect-four/player.hpp>

using arbiter::connect_four::Column;
using arbiter::connect_four::Position;

// Wins if it can, and otherwise tries not to let the opponent win with the next disc.
Column choose(const Position& position, arbiter::Turn& turn) {
  if (!position.winning_moves().empty()) return turn.random().pick(position.winning_moves());
  std::vector<Column> safe;
  for (const Column column : position.legal_moves()) {
    if (position.play(column).winning_moves().empty()) safe.push_back(column);
  }
  return safe.empty() ? turn.random().pick(position.legal_moves()) : turn.random().pick(safe);
}

ARBITER_PLAYER(choose)
