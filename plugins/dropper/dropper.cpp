#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/connect-four/player.hpp>

#include "look_ahead.hpp"
#include "solver.hpp"

namespace dropper {
namespace {

Effort effort_of(std::int64_t nodes, const arbiter::Turn& turn) {
  return {nodes, [&turn] { return turn.should_stop(); }};
}

Column easy_move(Position position, arbiter::Random& random) {
  auto moves = position.winning_moves();
  if (moves.empty()) moves = position.swapped().winning_moves();
  return random.pick(moves.empty() ? position.legal_moves() : moves);
}

Column medium_move(Position position, arbiter::Random& random) {
  Effort unlimited(INT64_MAX, [] { return false; });
  return *best_looking(position, 4, random, unlimited);
}

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : level_(setup.options.choice("level", {"hard", "medium", "easy"})) {
    if (level_ == "hard") solver_.emplace();
  }

  Column choose(const Position& position, arbiter::Turn& turn) {
    if (level_ == "easy") return easy_move(position, turn.random());
    if (level_ == "medium") return medium_move(position, turn.random());
    return hard_move(position, turn);
  }

  // The position itself gets most of the effort, so the best score is the first to be exact. The
  // solver starts afresh, so that the scores do not depend on what it solved before.
  std::vector<arbiter::MoveScore> analyze(const Position& position, arbiter::Turn& turn) {
    solver_.emplace();
    Effort for_position = effort_of(3'000'000, turn);
    const Bounds whole = solver_->solve(position, for_position);
    std::vector<arbiter::MoveScore> scores;
    for (const Column move : position.legal_moves()) {
      Effort for_move = effort_of(300'000, turn);
      const Bounds reply = solver_->solve(position.play(move), for_move);
      const int low = move == whole.move ? std::max(-reply.high, whole.low) : -reply.high;
      const int high = std::min(-reply.low, whole.high);
      const double score = low == high ? low : -estimate(position.play(move), turn);
      scores.push_back({to_string(move), std::clamp<double>(score, low, high), low == high});
    }
    return scores;
  }

 private:
  // Less than a point either way, unless the look-ahead sees the end.
  static double estimate(Position position, const arbiter::Turn& turn) {
    Effort effort = effort_of(INT64_MAX, turn);
    const int value = look_ahead(position, 7, effort);
    if (effort.is_spent()) return 0;
    return std::abs(value) >= 1000 ? value / 1000.0 : std::tanh(value / 30.0);
  }

  // The solver and the look-ahead take turns, each with more effort than the last time.
  Column hard_move(Position position, arbiter::Turn& turn) {
    std::optional<Column> likely;
    Bounds bounds;
    int depth = 4;
    std::int64_t nodes = 10'000;
    do {
      Effort for_solver = effort_of(nodes, turn);
      bounds = solver_->solve(position, for_solver);
      if (bounds.is_exact()) {
        turn.report({.depth = cell_count - position.disc_count(), .score = bounds.low});
        return bounds.move;
      }
      Effort for_looking = effort_of(nodes / 4, turn);
      for (; depth < cell_count; ++depth) {
        const auto move = best_looking(position, depth, turn.random(), for_looking);
        if (!move) break;
        turn.report({.depth = depth});
        turn.best_so_far(likely.emplace(*move));
      }
      nodes *= 2;
    } while (!turn.should_stop());
    return bounds.low >= 0 ? bounds.move : likely.value_or(bounds.move);
  }

  std::string level_;
  std::optional<Solver> solver_;  // which has a large table
};

}  // namespace
}  // namespace dropper

ARBITER_PLAYER_CLASS(dropper::Player,
                     "Solves Connect Four as early as it can (level=easy|medium|hard)")
