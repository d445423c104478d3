#pragma once

#include "champion/kernels/kernel.hpp"
#include "champion/kernels/target.hpp"
#include "champion/search/searcher.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

template <class Ops>
std::uint64_t perft(Board board, int depth) {
  if (depth == 0) return 1;
  Bitboard moves = Ops::moves(board);
  if (moves == 0) {
    return Ops::moves(board.passed()) == 0 ? 1 : perft<Ops>(board.passed(), depth - 1);
  }
  if (depth == 1) return count(moves);
  std::uint64_t leaves = 0;
  while (moves != 0) {
    const int square = pop_square(moves);
    const Board child = board.after(square, Ops::flips(board, square));
    leaves += depth == 2 ? std::max(1, count(Ops::moves(child))) : perft<Ops>(child, depth - 1);
  }
  return leaves;
}

CHAMPION_END_TARGET

template <class Ops>
consteval Kernel instantiate(std::string_view name) {
  return {name,
          Ops::moves,
          Ops::flips,
          Ops::features,
          perft<Ops>,
          [](Shared& shared) -> std::unique_ptr<Worker> {
            return std::make_unique<Searcher<Ops>>(shared);
          }};
}

}  // namespace arbiter::champion
