#include <cstdlib>
#include <string>

#include <arbiter/battleship/player.hpp>

using arbiter::battleship::Square;
using arbiter::battleship::View;

// Places its ships anywhere. Shoots next to a hit if there is one, and otherwise anywhere.
std::string choose(const View& view, arbiter::Turn& turn) {
  if (view.length_to_place() > 0) return std::string(turn.random().pick(turn.legal_moves()));
  const auto untried = view.target().untried();
  for (Square hit; hit.index < arbiter::battleship::square_count; ++hit.index) {
    if (!view.target().hits[hit.index]) continue;
    for (const Square shot : untried) {
      const int distance =
          std::abs(shot.column() - hit.column()) + std::abs(shot.row() - hit.row());
      if (distance == 1) return to_string(shot);
    }
  }
  return to_string(turn.random().pick(untried));
}

ARBITER_PLAYER(choose)
