#include "champion/training/self_play.hpp"

namespace arbiter::champion {
namespace {

constexpr int opening_empties = 50;

struct Turn {
  Sample sample;
  bool takes_hindsight;
};

// In most games only the side that is ahead errs, which keeps positions as close as real ones.
// The other games supply the lopsided positions that a search meets after a bad move.
bool should_err(Board board, Score score, bool is_wild, Random& random) {
  if (!is_wild && score < -2 * disc) return false;
  return random.below(100) < (board.empties() > opening_empties ? 60 : 12);
}

// Temporal differences: each label leans towards the next, unless a random move lies between.
std::vector<Sample> label(const std::vector<Turn>& turns, float hindsight) {
  std::vector<Sample> samples;
  samples.reserve(turns.size());
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    auto [sample, takes_hindsight] = *turn;
    if (takes_hindsight && !samples.empty()) {
      sample.discs += hindsight * (-samples.back().discs - sample.discs);
    }
    samples.push_back(sample);
  }
  return samples;
}

}  // namespace

std::vector<Sample> play_labelled_game(Engine& engine, SelfPlay rules, Random& random) {
  const Kernel& kernel = fastest_kernel();
  const bool is_wild = random.below(4) == 0;
  Board board = opening_board;
  for (auto plies = 2 + random.below(5); plies > 0; --plies) {
    board = kernel.play(board, random_square(kernel.moves(board), random));
  }
  std::vector<Turn> turns;
  while (!kernel.is_over(board)) {
    const Bitboard moves = kernel.moves(board);
    const bool solve = board.empties() <= rules.exact_empties;
    const Verdict verdict = engine.choose(board, {.depth = solve ? square_count : rules.depth});
    const auto [score, best] = verdict.best();
    const bool errs = moves != 0 && should_err(board, score, is_wild, random);
    const int square = errs ? random_square(moves, random) : best;
    const Sample sample{board, static_cast<float>(score) / disc,
                        static_cast<std::uint16_t>(count(moves)),
                        static_cast<std::uint16_t>(count(kernel.moves(board.passed())))};
    turns.push_back({sample, !verdict.exact && (square == best || rules.hindsight == 1)});
    board = kernel.play(board, square);
  }
  return label(turns, rules.hindsight);
}

}  // namespace arbiter::champion
