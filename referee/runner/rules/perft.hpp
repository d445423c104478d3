#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <arbiter/rules.hpp>

namespace arbiter {

// The leaves of the tree of moves to `depth` plies. A forced move is a ply, and a finished game is
// a leaf. `on_node` is called at each position that is not a leaf.
template <typename OnNode>
std::uint64_t perft(const State& state, int depth, const OnNode& on_node) {
  if (depth == 0 || state.mover().kind == Mover::Nobody) return 1;
  on_node();
  const auto moves = state.legal_moves();
  if (depth == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const std::string& move : moves) {
    const std::unique_ptr<State> next = state.clone();
    if (!next) throw Error(Error::Invalid, "perft needs a game whose state can be copied");
    next->apply(move);
    leaves += perft(*next, depth - 1, on_node);
  }
  return leaves;
}

}  // namespace arbiter
