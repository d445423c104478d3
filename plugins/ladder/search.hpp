#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <arbiter/random.hpp>
#include <arbiter/reversi/position.hpp>

namespace ladder {

using arbiter::reversi::Bitboard;
using arbiter::reversi::Position;
using arbiter::reversi::Square;

struct Weights {
  int disc;
  int corner;
  int open_x_square;   // a penalty while its corner is empty
  int other_x_square;  // and once the corner is taken
  int mobility;
};

// The two lie close, so that one more ply outweighs their difference. With a plain disc count as
// the simple score, every even level would be far weaker than the level below it.
inline constexpr Weights simple_score{
    .disc = 4, .corner = 90, .open_x_square = 26, .other_x_square = 26, .mobility = 4};
inline constexpr Weights improved_score{
    .disc = 4, .corner = 100, .open_x_square = 32, .other_x_square = 0, .mobility = 5};

inline constexpr int won_disc = 10'000;  // more than any weighted score
inline constexpr int beyond_any_score = 65 * won_disc;

struct Level {
  int depth;
  Weights weights;

  static constexpr Level numbered(int number) {
    return {number / 2, number % 2 == 0 ? simple_score : improved_score};
  }
};

constexpr Bitboard x_squares_beside(Bitboard squares) {
  const Bitboard from = squares & arbiter::reversi::corners;
  return (from << 9U | from << 7U | from >> 7U | from >> 9U) & arbiter::reversi::x_squares;
}

// For the player to move.
inline int score(Position position, const Weights& weights) {
  const int my_moves = position.legal_moves().size();
  const int their_moves = position.pass().legal_moves().size();
  if (my_moves + their_moves == 0) return position.final_lead() * won_disc;
  const auto lead_on = [&](Bitboard squares) {
    return std::popcount(position.mine & squares) - std::popcount(position.theirs & squares);
  };
  const Bitboard open = x_squares_beside(position.empties().bits);
  return weights.disc * position.disc_lead() + weights.corner * lead_on(arbiter::reversi::corners) -
         weights.open_x_square * lead_on(open) -
         weights.other_x_square * lead_on(arbiter::reversi::x_squares & ~open) +
         weights.mobility * (my_moves - their_moves);
}

// A forced pass uses up no depth.
inline int alpha_beta(Position position, int depth, const Weights& weights,
                      int alpha = -beyond_any_score, int beta = beyond_any_score) {
  if (depth == 0 || position.is_over()) return score(position, weights);
  if (position.must_pass()) return -alpha_beta(position.pass(), depth, weights, -beta, -alpha);
  for (const Square move : position.legal_moves()) {
    alpha = std::max(alpha, -alpha_beta(position.play(move), depth - 1, weights, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

// The first best move in a random order, so that all the best are equally likely.
inline Square best_move(Position position, const Level& level, arbiter::Random& random) {
  const auto legal = position.legal_moves();
  if (level.depth == 0) return random.pick(legal);
  std::vector<Square> moves(legal.begin(), legal.end());
  random.shuffle(moves);
  Square best = moves.front();
  int best_value = -beyond_any_score;
  for (const Square move : moves) {
    const int value = -alpha_beta(position.play(move), level.depth - 1, level.weights,
                                  -beyond_any_score, -best_value);
    if (value <= best_value) continue;
    best = move;
    best_value = value;
  }
  return best;
}

}  // namespace ladder
