#include "champion/tool/review.hpp"

#include <algorithm>

namespace arbiter::champion {

std::vector<ReviewedMove> review(Engine& engine, const Game& game, const Limits& limits) {
  std::vector<ReviewedMove> moves(game.plies().size());
  // Backwards, so that what is learned of later positions helps with earlier ones.
  for (std::size_t index = moves.size(); index-- > 0;) {
    const auto& [before, square] = game.plies()[index];
    const Verdict verdict = engine.analyze(Board::of(before.position), limits);
    const Choice played = *std::ranges::find(verdict.moves, square, &Choice::square);
    const Choice best = played.score == verdict.best().score ? played : verdict.best();
    moves[index] = {before.mover, played, best, verdict.exact};
  }
  return moves;
}

}  // namespace arbiter::champion
