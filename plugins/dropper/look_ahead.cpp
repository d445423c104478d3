#include "look_ahead.hpp"

#include <algorithm>
#include <vector>

namespace dropper {
namespace {

using arbiter::connect_four::all_cells;
using arbiter::connect_four::bottom_row;

constexpr int point = 1000;
constexpr int unbounded = 100 * point;

// A side's discs in the lines that are still open to it, and its threats. As the board fills, Red
// gets the cells of the first, third and fifth rows and Yellow the others, so those count for more.
int prospects(Position position, bool is_red) {
  const Bitboard usable = all_cells & ~position.theirs;
  int value = 0;
  for (const unsigned step : {6U, 7U, 8U}) {
    const Bitboard open = usable & usable >> step & usable >> 2 * step & usable >> 3 * step;
    for (unsigned place = 0; place < 4; ++place) {
      value += std::popcount(open & position.mine >> place * step);
    }
  }
  const Bitboard own_rows = bottom_row * (is_red ? 0b010101 : 0b101010);
  const Bitboard threats = position.threats();
  return value + 6 * std::popcount(threats) + 14 * std::popcount(threats & own_rows);
}

int alpha_beta(Position position, int depth, int alpha, int beta, Effort& effort) {
  const int discs = position.disc_count();
  if (!effort.spend() || discs == cell_count) return 0;
  if (depth > 0 && wins_at_once(position)) return point * winning_score(discs + 1);
  if (depth == 0) {
    const bool is_red = position.red_moves();
    return prospects(position, is_red) - prospects(position.swapped(), !is_red);
  }
  const Bitboard safe = safe_landings(position);
  if (safe == 0) return -point * winning_score(discs + 2);
  for (const Column move : OrderedMoves(position, safe)) {
    alpha = std::max(alpha, -alpha_beta(position.play(move), depth - 1, -beta, -alpha, effort));
    if (alpha >= beta) break;
  }
  return alpha;
}

}  // namespace

int look_ahead(Position position, int depth, Effort& effort) {
  return alpha_beta(position, depth, -unbounded, unbounded, effort);
}

std::optional<Column> best_looking(Position position, int depth, arbiter::Random& random,
                                   Effort& effort) {
  if (wins_at_once(position)) return random.pick(position.winning_moves());
  std::vector<Column> best;
  int best_value = -unbounded;
  for (const Column move : OrderedMoves(position, position.landings())) {
    const int value =
        -alpha_beta(position.play(move), depth - 1, -unbounded, 1 - best_value, effort);
    if (value > best_value) best.clear();
    best_value = std::max(best_value, value);
    if (value == best_value) best.push_back(move);
  }
  if (effort.is_spent()) return std::nullopt;
  return random.pick(best);
}

}  // namespace dropper
