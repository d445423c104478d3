#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <arbiter/checkers/player.hpp>

#include "search.hpp"

namespace jumper {
namespace {

int depth_of(arbiter::Options& options) {
  const std::string level = options.choice("level", {"hard", "medium", "easy"});
  if (level == "hard") return options.integer("depth", max_depth, 1, max_depth);
  return options.integer("depth", level == "easy" ? 1 : 4, 1, max_depth);
}

// In men, so that a review can say what a mistake cost. A win is a lead of all twelve.
double lead_of(int value) { return std::clamp(value / 100.0, -12.0, 12.0); }

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : depth_(depth_of(setup.options)), search_(depth_ > 8 ? 20 : 12) {}

  Move choose(const Position& position, arbiter::Turn& turn) {
    std::vector<Move> moves = position.legal_moves();
    turn.random().shuffle(moves);
    if (moves.size() == 1) return moves.front();
    const std::uint64_t nodes_before = search_.nodes();
    deepen(position, moves, depth_, turn, [&](int depth, int value) {
      turn.report(
          {.depth = depth, .nodes = search_.nodes() - nodes_before, .score = lead_of(value)});
      turn.best_so_far(moves.front());
    });
    return moves.front();
  }

  // It starts afresh, so that the scores do not depend on what it searched before.
  std::vector<arbiter::MoveScore> analyze(const Position& position, arbiter::Turn& turn) {
    constexpr int review_depth = 11;
    search_ = Search(16);
    std::vector<arbiter::MoveScore> scores;
    for (const Move& move : position.legal_moves()) {
      std::vector<Move> only{move};
      int value = 0;
      deepen(position, only, std::min(depth_, review_depth), turn,
             [&](int /*depth*/, int found) { value = found; });
      const bool exact = is_decided(value) || position.play(move).is_over();
      scores.push_back({to_string(move), lead_of(value), exact});
    }
    return scores;
  }

 private:
  // Tells `finished` the depth and the value of each search that is not cut short.
  void deepen(const Position& position, std::vector<Move>& moves, int deepest,
              const arbiter::Turn& turn, const std::function<void(int, int)>& finished) {
    for (int depth = 1; depth <= deepest; ++depth) {
      const int value =
          search_.find_best(position, moves, depth, [&] { return turn.should_stop(); });
      if (search_.was_stopped()) break;
      finished(depth, value);
      if (win - std::abs(value) <= depth) break;
    }
  }

  int depth_;
  Search search_;
};

}  // namespace
}  // namespace jumper

ARBITER_PLAYER_CLASS(jumper::Player,
                     "Searches Checkers with alpha-beta (level=easy|medium|hard, depth=N)")
