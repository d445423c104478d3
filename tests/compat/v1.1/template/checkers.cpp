#include <algorithm>
#include <vector>

#include <arbiter/checkers/player.hpp>

using arbiter::checkers::Move;
using arbiter::checkers::Position;

// The pieces that a move takes, less the most that the reply can take.
int gain(const Position& position, const Move& move) {
  int lost = 0;
  for (const Move& reply : position.play(move).legal_moves()) {
    lost = std::max(lost, reply.captured().size());
  }
  return move.captured().size() - lost;
}

Move choose(const Position& position, arbiter::Turn& turn) {
  std::vector<Move> moves = position.legal_moves();
  turn.random().shuffle(moves);
  return std::ranges::max(moves, {}, [&](const Move& move) { return gain(position, move); });
}

ARBITER_PLAYER(choose)
