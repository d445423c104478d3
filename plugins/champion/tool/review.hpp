#pragma once

#include <vector>

#include "champion/engine.hpp"
#include "champion/tool/game.hpp"

namespace arbiter::champion {

struct ReviewedMove {
  reversi::Color mover;
  Choice played;
  Choice best;
  bool exact;

  [[nodiscard]] Score loss() const { return best.score - played.score; }
};

// One entry for each ply of the game, passes included.
std::vector<ReviewedMove> review(Engine& engine, const Game& game, const Limits& limits);

}  // namespace arbiter::champion
