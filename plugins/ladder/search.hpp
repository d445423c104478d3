#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include <arbiter/random.hpp>
#include <arbiter/reversi/position.hpp>
#include <arbiter/reversi/variant.hpp>

namespace ladder {

namespace variant = arbiter::reversi::variant;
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
inline constexpr int beyond_any_score = (variant::max_size * variant::max_size + 1) * won_disc;

struct Level {
  int depth;
  Weights weights;

  static constexpr Level numbered(int number) {
    return {number / 2, number % 2 == 0 ? simple_score : improved_score};
  }
};

// The squares that a score tells apart.
template <typename Set>
struct Regions {
  Set corners;
  Set x_squares;
  Set open_x_squares;  // those beside an empty corner
};

inline Regions<arbiter::reversi::Squares> regions_of(Position position) {
  using arbiter::reversi::corners;
  using arbiter::reversi::x_squares;
  const Bitboard open = position.empties().bits & corners;
  return {
      {corners}, {x_squares}, {(open << 9U | open << 7U | open >> 7U | open >> 9U) & x_squares}};
}

inline Regions<variant::Squares> regions_of(const variant::Position& position) {
  const variant::Squares corners = position.rules.corners();
  const variant::Squares x_squares = position.rules.x_squares();
  const variant::Squares open = position.empties() & corners;
  variant::Squares beside;
  for (const int step : {variant::row_length - 1, variant::row_length + 1}) {
    beside = beside | open.shifted(step) | open.shifted(-step);
  }
  return {corners, x_squares, beside & x_squares};
}

// Where the fewest discs win, discs and corners are burdens. Moves to choose from are still good.
constexpr Weights for_fewest(const Weights& weights) {
  return {-weights.disc, -weights.corner, -weights.open_x_square, -weights.other_x_square,
          weights.mobility};
}

// For the player to move. `Discs` is either Position.
template <typename Discs>
int score(const Discs& position, const Weights& weights) {
  const int my_moves = position.legal_moves().size();
  if (my_moves == 0 && position.is_over()) return position.final_lead() * won_disc;
  const int their_moves = position.pass().legal_moves().size();
  const auto lead_on = [&]<typename Set>(const Set& squares) {
    return (Set{position.mine} & squares).size() - (Set{position.theirs} & squares).size();
  };
  const auto regions = regions_of(position);
  return weights.disc * position.disc_lead() + weights.corner * lead_on(regions.corners) -
         weights.open_x_square * lead_on(regions.open_x_squares) -
         weights.other_x_square * lead_on(regions.x_squares - regions.open_x_squares) +
         weights.mobility * (my_moves - their_moves);
}

// For a search that has no limit on its time.
struct NeverStop {
  constexpr bool operator()() const { return false; }
};

// A forced pass uses up no depth. `should_stop` is asked after each move that is tried, and once it
// has been true, the result means nothing.
template <typename Discs, typename Stop = NeverStop>
int alpha_beta(const Discs& position, int depth, const Weights& weights,
               int alpha = -beyond_any_score, int beta = beyond_any_score,
               const Stop& should_stop = {}) {
  if (depth == 0) return score(position, weights);
  const auto moves = position.legal_moves();
  if (moves.empty()) {
    if (position.is_over()) return score(position, weights);
    return -alpha_beta(position.pass(), depth, weights, -beta, -alpha, should_stop);
  }
  for (const auto move : moves) {
    alpha = std::max(
        alpha, -alpha_beta(position.play(move), depth - 1, weights, -beta, -alpha, should_stop));
    if (should_stop() || alpha >= beta) break;
  }
  return alpha;
}

// The first best move in a random order, so that all the best are equally likely. A search
// also leaves that move's score in `value_found`.
template <typename Discs, typename Stop = NeverStop>
auto best_move(const Discs& position, const Level& level, arbiter::Random& random,
               const Stop& should_stop = {}, int* value_found = nullptr) {
  const auto legal = position.legal_moves();
  if (level.depth == 0) return random.pick(legal);
  std::vector moves(legal.begin(), legal.end());
  random.shuffle(moves);
  auto best = moves.front();
  int best_value = -beyond_any_score;
  for (const auto move : moves) {
    const int value = -alpha_beta(position.play(move), level.depth - 1, level.weights,
                                  -beyond_any_score, -best_value, should_stop);
    if (value <= best_value) continue;
    best = move;
    best_value = value;
  }
  if (value_found != nullptr) *value_found = best_value;
  return best;
}

// A score as a lead in discs: the real one where the search saw the end, and otherwise a rough one.
inline double in_discs(int value, const Weights& weights) {
  const bool is_final = value % won_disc == 0;
  return static_cast<double>(value) / (is_final ? won_disc : std::abs(weights.disc));
}

}  // namespace ladder
