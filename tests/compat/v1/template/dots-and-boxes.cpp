#include <vector>

#include <arbiter/dots-and-boxes/player.hpp>

using arbiter::dots_and_boxes::Line;
using arbiter::dots_and_boxes::Position;

// Closes a box if it can, and otherwise tries not to draw a third side.
Line choose(const Position& position, arbiter::Turn& turn) {
  std::vector<Line> safe;
  for (const Line line : position.legal_moves()) {
    if (position.closes_box(line)) return line;
    if (!position.offers_box(line)) safe.push_back(line);
  }
  return turn.random().pick(safe.empty() ? position.legal_moves() : safe);
}

ARBITER_PLAYER(choose)
