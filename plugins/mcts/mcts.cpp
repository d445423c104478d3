#include <algorithm>
#include <bit>
#include <chrono>
#include <string>
#include <vector>

#include <arbiter/search.hpp>

#include "tree.hpp"

namespace mcts {
namespace {

constexpr int max_playouts = 1'000'000'000;
constexpr int day_in_ms = 24 * 60 * 60 * 1000;

int playouts_of(arbiter::Options& options) {
  const std::string level = options.choice("level", {"hard", "medium", "easy"});
  if (level == "hard") return options.integer("playouts", max_playouts, 1, max_playouts);
  return options.integer("playouts", level == "easy" ? 20 : 500, 1, max_playouts);
}

class Player {
 public:
  explicit Player(arbiter::Setup& setup)
      : playouts_(playouts_of(setup.options)),
        longest_(std::chrono::milliseconds(setup.options.integer("ms", day_in_ms, 1, day_in_ms))) {}

  std::string choose(const arbiter::GameState& state, arbiter::Turn& turn) const {
    const std::vector<std::string> moves = state.legal_moves();
    if (moves.size() == 1) return moves.front();
    turn.best_so_far(moves.front());
    Tree tree(state, state.seat(), turn.random());
    int count = 0;
    do {
      tree.add_playout();
      ++count;
      if (count >= 64 && std::has_single_bit(static_cast<unsigned>(count)))
        report(tree, count, turn);
    } while (count < playouts_ && !tree.is_solved() && !turn.should_stop() &&
             turn.time_used() < longest_);
    return report(tree, count, turn);
  }

  // Each move gets a search of its own, and they take turns in case time runs out.
  std::vector<arbiter::MoveScore> analyze(const arbiter::GameState& state,
                                          arbiter::Turn& turn) const {
    constexpr int review_playouts = 4000;
    const std::vector<std::string> moves = state.legal_moves();
    std::vector<Tree> trees;
    trees.reserve(moves.size());
    for (const std::string& move : moves) {
      trees.emplace_back(state.play(move), state.seat(), turn.random());
    }
    int count = 0;
    do {
      for (Tree& tree : trees) tree.add_playout();
      count += static_cast<int>(trees.size());
    } while (count < std::min(playouts_, review_playouts) && !turn.should_stop());

    std::vector<arbiter::MoveScore> scores;
    scores.reserve(moves.size());
    for (std::size_t at = 0; at < moves.size(); ++at) {
      scores.push_back({moves[at], trees[at].expected_lead(), state.play(moves[at]).is_over()});
    }
    return scores;
  }

 private:
  // Returns the best move.
  static std::string report(const Tree& tree, int playouts, const arbiter::Turn& turn) {
    const std::vector<std::string> line = tree.best_line();
    turn.report(
        {.depth = static_cast<int>(line.size()), .nodes = playouts, .score = tree.expected_lead()});
    turn.report_line(line);
    turn.best_so_far(line.front());
    return line.front();
  }

  int playouts_;
  arbiter::Duration longest_;
};

}  // namespace
}  // namespace mcts

ARBITER_PLAYER_CLASS(mcts::Player,
                     "Searches any game without secrets (level=easy|medium|hard, playouts=N, ms=N)")
