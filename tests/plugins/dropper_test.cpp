#include <algorithm>

#include <gtest/gtest.h>

#include "dropper/look_ahead.hpp"
#include "dropper/solver.hpp"

namespace dropper {
namespace {

int minimax(Position position) {
  if (position.is_over()) return position.is_lost() ? -winning_score(position.disc_count()) : 0;
  int best = -cell_count;
  for (const Column move : position.legal_moves()) {
    best = std::max(best, -minimax(position.play(move)));
  }
  return best;
}

// Random moves that end no game, as far as there are any.
Position late_position(arbiter::Random& random) {
  Position position;
  const auto wanted = static_cast<int>(31 + random.below(11));
  while (position.disc_count() < wanted) {
    const auto moves = position.legal_moves() - position.winning_moves();
    position = moves.empty() ? Position{} : position.play(random.pick(moves));
  }
  return position;
}

Effort effort_of(std::int64_t nodes) {
  return {nodes, [] { return false; }};
}

TEST(Dropper, AgreesWithMinimaxAndItsBoundsHoldWheneverItIsStopped) {
  arbiter::Random random(1);
  Solver solver;
  for (int count = 0; count < 2000; ++count) {
    const Position position = late_position(random);
    const int score = minimax(position);
    for (const int nodes : {0, 3, 20, 1'000'000}) {
      Effort effort = effort_of(nodes);
      const Bounds bounds = solver.solve(position, effort);
      ASSERT_LE(bounds.low, score) << to_string(position);
      ASSERT_GE(bounds.high, score) << to_string(position);
      ASSERT_GE(-minimax(position.play(bounds.move)), bounds.low) << to_string(position);
      ASSERT_TRUE(bounds.is_exact() || effort.is_spent());
    }
    Effort effort = effort_of(1'000'000);
    ASSERT_EQ(look_ahead(position, 12, effort), 1000 * score) << to_string(position);
  }
}

}  // namespace
}  // namespace dropper
