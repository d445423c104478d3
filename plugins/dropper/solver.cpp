#include "solver.hpp"

#include <algorithm>

namespace dropper {
namespace {

constexpr unsigned table_bits = 21;
constexpr int beyond_any_score = 30;

// A bit above the top disc of each column, and the mover's discs below it. It is never 0.
std::uint64_t key_of(Position position) {
  return position.mine + position.taken() + arbiter::connect_four::bottom_row;
}

// The further a target is from 0, the sooner the game must end, and the quicker it is to test.
int next_target(const Bounds& bounds) {
  const int middle = bounds.low + (bounds.high - bounds.low) / 2;
  return 1 + (middle <= 0 ? std::min(middle, bounds.low / 2) : std::max(middle, bounds.high / 2));
}

}  // namespace

Solver::Solver() : table_(std::size_t{1} << table_bits) {}

Solver::Entry& Solver::entry_of(Position position) {
  return table_[key_of(position) * 0x9e3779b97f4a7c15 >> (64 - table_bits)];
}

Bounds Solver::solve(Position position, Effort& effort) {
  const int discs = position.disc_count();
  const auto exactly = [](int score, Column move) { return Bounds{score, score, move}; };
  if (position.is_over()) return exactly(position.is_lost() ? -winning_score(discs) : 0, {});
  if (wins_at_once(position)) {
    return exactly(winning_score(discs + 1), *position.winning_moves().begin());
  }
  const Bitboard safe = safe_landings(position);
  if (safe == 0) {
    // It blocks one line if it can, in case the opponent overlooks the other.
    const auto blocks = position.swapped().winning_moves();
    return exactly(-winning_score(discs + 2),
                   *(blocks.empty() ? position.legal_moves() : blocks).begin());
  }

  const OrderedMoves moves(position, safe);
  Bounds bounds{-std::max(winning_score(discs + 4), 0), std::max(winning_score(discs + 3), 0),
                *moves.begin()};
  while (!bounds.is_exact()) {
    const int target = next_target(bounds);
    const Column* found = std::ranges::find_if(moves, [&](Column move) {
      return !reaches(position.play(move), discs + 1, 1 - target, effort);
    });
    if (effort.is_spent()) break;
    if (found == moves.end()) {
      bounds.high = target - 1;
    } else {
      bounds.low = target;
      bounds.move = *found;
    }
  }
  return bounds;
}

// Whether the mover, who cannot win at once, is sure of a lead of `target`. The answer means
// nothing once the effort is spent.
bool Solver::reaches(Position position, int disc_count, int target, Effort& effort) {
  if (!effort.spend()) return false;
  const Bitboard safe = safe_landings(position);
  if (safe == 0) return -winning_score(disc_count + 2) >= target;
  if (-std::max(winning_score(disc_count + 4), 0) >= target) return true;
  if (std::max(winning_score(disc_count + 3), 0) < target) return false;

  Entry& entry = entry_of(position);
  Entry known{key_of(position), -beyond_any_score, beyond_any_score};
  if (entry.key == known.key) known = entry;
  if (known.low >= target) return true;
  if (known.high < target) return false;

  const OrderedMoves moves(position, safe);
  for (const Column move : moves) __builtin_prefetch(&entry_of(position.play(move)));
  const bool reached = std::ranges::any_of(moves, [&](Column move) {
    return !reaches(position.play(move), disc_count + 1, 1 - target, effort);
  });
  if (effort.is_spent()) return false;
  if (reached) {
    known.low = target;
  } else {
    known.high = target - 1;
  }
  entry = known;
  return reached;
}

}  // namespace dropper
