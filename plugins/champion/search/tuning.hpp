#pragma once

#include <algorithm>

#include "champion/board.hpp"
#include "champion/search/brood.hpp"
#include "champion/search/reach.hpp"

// Where each of the search's devices starts to pay for itself. None of this changes an exact score.
namespace arbiter::champion {

// From this many empty squares down, an endgame belongs to `Solver`.
inline constexpr int solver_empties = 12;

// From this many empty squares up, the solver counts stable discs, and uses its cache.
inline constexpr int stability_empties = 5;
inline constexpr int cached_empties = 7;

// With fewer discs than this to spare, too few are stable for the count to be worth making.
inline constexpr int unstable_allowance = 8;

// How the solver orders moves. The nearer the end, the less a good order is worth. These costs gave
// the smallest trees below positions that came up in solving games of self-play.
constexpr MoveCosts move_costs(int empties) {
  if (empties < 6) return {.odd_quadrant = -8, .corner = -10, .x_square = 4, .hole = -12};
  MoveCosts costs{.corner = -8, .x_square = 3, .reply = 16, .hole_reply = 4};
  costs.odd_quadrant = empties < 9 ? -3 : 0;
  costs.corner_reply = empties < 9 ? 8 : 15;
  costs.threat = empties < 7 ? 0 : -4;
  return costs;
}

// A probe is tried only if the estimate is within this much of succeeding.
inline constexpr Score probe_hope = 2 * disc;

// In the boldest midgame search, from this depth up, a late move whose estimate is too low is first
// searched this much less deep.
inline constexpr int reduced_from_depth = 4;
inline constexpr int reduction = 2;

// A ply of the endgame is much cheaper than one of the midgame, so each has its own settings.
struct Tuning {
  int prefetch_depth;       // from here on children are looked for in the table
  int transposition_depth;  // from here on before any of them is searched
  int split_depth;          // from here on other threads may help
  Score reply_cost;         // what each reply takes from a move's priority

  static constexpr Tuning of(Board board, Reach reach) {
    if (reach.depth == board.empties()) {
      return {solver_empties + 1, solver_empties + 1, 14, 2 * disc};
    }
    return {3, 5, 6, disc / 2};
  }
};

// The depth of the searches that put a node's moves in order; at 0 or less, the estimates do.
constexpr int ordering_depth(Board board, Reach reach) {
  if (reach.depth < board.empties()) return (reach.depth - 6) / 3;
  return (reach.depth - 16) / (reach.caution == full_caution ? 2 : 3);
}

// Outside this window it does not matter just how good or bad a move is.
constexpr Window ordering_window(Score alpha) {
  return {std::max(alpha - 10 * disc, -infinite_score),
          std::min(alpha + 16 * disc, infinite_score)};
}

// Once a move is clearly good enough, more discs count for less than few replies.
constexpr Score ordering_worth(Score score, Score alpha) {
  return score - std::max(0, score - alpha - 6 * disc) / 2;
}

}  // namespace arbiter::champion
