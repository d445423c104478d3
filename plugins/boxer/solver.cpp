#include "solver.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace boxer {

int rough_gain(Coins& coins) {
  const std::vector<Coins::Move> moves = coins.moves();
  if (moves.empty()) return 0;
  const int taken = coins.cut(moves.front().string);
  const int gain = taken > 0 ? taken + rough_gain(coins) : -rough_gain(coins);
  coins.mend(moves.front().string);
  // Declining hands the opponent exactly what taking would have brought.
  return moves.back().kind == Coins::Kind::Decline ? std::abs(gain) : gain;
}

std::optional<Solver::Verdict> Solver::solve(Coins coins, std::span<const Coins::Move> moves,
                                             int wanted, std::function<bool()> should_stop) {
  should_stop_ = std::move(should_stop);
  stopped_ = false;
  nodes_ = 0;
  const int left = coins.coins_left();
  int gain = std::clamp(wanted, -left, left);
  gain += std::abs(gain + left) % 2;
  std::optional<Verdict> best;
  for (bool failed = false; std::abs(gain) <= left && !(failed && best);) {
    const auto string = move_reaching(coins, moves, gain);
    if (stopped_) break;
    if (string) best = Verdict{*string, gain};
    failed = failed || !string;
    gain += string ? 2 : -2;
  }
  return best;
}

std::optional<int> Solver::move_reaching(Coins& coins, std::span<const Coins::Move> moves,
                                         int gain) {
  for (const Coins::Move& move : moves) {
    if (move.ceiling < gain) continue;
    const int taken = coins.cut(move.string);
    // Gains go in steps of two, so the opponent must stay below the next step above -gain.
    const bool reached = taken > 0 ? reaches(coins, gain - taken) : !reaches(coins, 2 - gain);
    coins.mend(move.string);
    if (reached || stopped_) return move.string;
  }
  return std::nullopt;
}

bool Solver::reaches(Coins& coins, int gain) {
  const int left = coins.coins_left();
  if (gain <= -left || gain > left) return gain <= -left;
  if (++nodes_ % 256 == 0 && should_stop_()) stopped_ = true;

  Bounds& slot = known_[coins.hash() % known_.size()];
  const std::uint64_t check = coins.hash() >> 16U;
  Bounds bounds = slot.check == check && check != 0 ? slot : Bounds{check, -left, left};
  if (gain <= bounds.least || gain > bounds.most) return gain <= bounds.least;

  const std::vector<Coins::Move> moves = coins.moves();
  const bool reached = move_reaching(coins, moves, gain).has_value();
  if (reached) bounds.least = gain;
  if (!reached) bounds.most = gain - 2;
  if (!stopped_ && moves.size() > 1) slot = bounds;
  return reached;
}

}  // namespace boxer
