#include "champion/training/self_play.hpp"

#include <algorithm>
#include <vector>

namespace arbiter::champion {
namespace {

constexpr int opening_empties = 50;

// A search seldom ends this early in the game, so these labels are not worth much time.
constexpr int early_empties = 42;
constexpr int early_depth = 2;

struct Turn {
  Sample sample;
  bool takes_hindsight;
};

// Most games begin with a few random moves. Some begin with many, as games of weak players do.
Board random_opening(const Kernel& kernel, Random& random) {
  Board board = opening_board;
  for (auto plies = 2 + random.below(random.below(8) == 0 ? 36 : 7); plies > 0; --plies) {
    const Bitboard moves = kernel.moves(board);
    board = kernel.play(board, moves != 0 ? random_square(moves, random) : no_square);
  }
  return board;
}

// In most games only the side that is ahead errs, which keeps positions as close as real ones.
// The other games supply the lopsided positions that a search meets after a bad move.
bool should_err(Board board, Score score, bool is_wild, Random& random) {
  if (!is_wild && score < -2 * disc) return false;
  return random.below(100) < (board.empties() > opening_empties ? 40 : 10);
}

// Closes in on the exact score by null windows, which cost far less than an open one. Their steps
// from the guess grow until the score is fenced in.
Score solve(Engine& engine, Board board, Score guess) {
  constexpr Score unit = 2 * disc;
  Score lower = -max_score;
  Score upper = max_score;
  Score alpha = (guess + max_score) / unit * unit - max_score;
  for (int tries = 0; lower < upper; ++tries) {
    alpha = std::clamp(alpha, lower, upper - unit);
    const Score step = unit * (1 + tries / 2);
    if (engine.probe(board, {board.empties(), full_caution}, {alpha, alpha + 1}).score > alpha) {
      lower = alpha + unit;
      alpha += step;
    } else {
      upper = alpha;
      alpha -= step;
    }
  }
  return lower;
}

// Temporal differences: each label leans towards the next, unless a random move lies between.
void label(const std::vector<Turn>& turns, float hindsight, Samples& samples) {
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    auto [sample, takes_hindsight] = *turn;
    if (takes_hindsight && turn != turns.rbegin()) {
      sample.discs += hindsight * (-samples.back().discs - sample.discs);
    }
    samples.push_back(sample);
  }
}

}  // namespace

void play_labelled_game(Engine& engine, SelfPlay rules, Random& random, Samples& samples) {
  const Kernel& kernel = fastest_kernel();
  const bool is_wild = random.below(4) == 0;
  // The search seldom asks the network about the last moves, so most games leave them out.
  const bool plays_to_end = random.below(4) == 0;
  std::vector<Turn> turns;
  turns.reserve(square_count);
  for (Board board = random_opening(kernel, random); !kernel.is_over(board);) {
    const bool is_exact = board.empties() <= rules.exact_empties;
    const int depth =
        board.empties() > early_empties ? std::min(rules.depth, early_depth) : rules.depth;
    auto [score, best] = engine.probe(board, {is_exact ? 1 : depth});
    if (is_exact) score = solve(engine, board, score);
    const bool errs = best != no_square && should_err(board, score, is_wild, random);
    const int square = errs ? random_square(kernel.moves(board), random) : best;
    turns.push_back({{board, static_cast<float>(score) / disc},
                     !is_exact && (square == best || rules.hindsight == 1)});
    if (is_exact && !plays_to_end) break;
    board = kernel.play(board, square);
  }
  label(turns, rules.hindsight, samples);
}

}  // namespace arbiter::champion
