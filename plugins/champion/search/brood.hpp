#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/board.hpp"
#include "champion/kernels/target.hpp"

namespace arbiter::champion {

// Up to eight moves of one position near the end, worked out together. It has no initialisers, as
// millions are made each second.
struct alignas(64) Brood {
  static constexpr std::size_t capacity = 8;
  static constexpr std::uint16_t no_move = 0xffff;
  using Costs = std::array<std::uint16_t, capacity>;

  std::array<Bitboard, capacity> placed;
  std::array<Bitboard, capacity> flips;
  std::array<Bitboard, capacity> replies;  // Only if the order depends on them.
  Costs costs;                             // The cheapest move is tried first.
  int size;                                // How many of the costs are not `no_move`.
};

// What each trait of a move adds to its cost. A trait that adds nothing is not worked out.
struct MoveCosts {
  int odd_quadrant = 0;
  int corner = 0;
  int x_square = 0;
  int hole = 0;
  int reply = 0;
  int corner_reply = 0;
  int hole_reply = 0;
  int threat = 0;  // A move that the mover would have if the rival passed.

  [[nodiscard]] constexpr bool weighs_replies() const { return reply != 0; }
};

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// The empty squares that have no empty neighbour.
template <class Word>
[[gnu::always_inline]] inline Word holes(Word empty) {
  const Word beside = ((empty << 1) & 0xfefefefefefefefe) | ((empty >> 1) & 0x7f7f7f7f7f7f7f7f);
  return empty & ~(beside | ((beside | empty) << 8) | ((beside | empty) >> 8));
}

// One move, or one in each lane of a vector. `Ops::Word` is the bitboard or the vector.
template <class Ops>
struct Tried {
  using Word = typename Ops::Word;

  Word placed;
  Word flips;
  Word replies{};

  // Fills in the replies if they count.
  template <MoveCosts Costs>
  [[gnu::always_inline]] Word weigh(Board board, Bitboard odd) {
    Word cost = Word{} + Brood::no_move / 2;
    cost += times<Costs.odd_quadrant>(placed & odd) + times<Costs.corner>(placed & corners) +
            times<Costs.x_square>(placed & x_squares) +
            times<Costs.hole>(placed & holes(board.empty()));
    if constexpr (Costs.weighs_replies()) {
      const Word mover = board.own ^ flips ^ placed;
      const Word rival = board.rival ^ flips;
      replies = Ops::moves(rival, mover);
      cost += times<Costs.reply>(replies) + times<Costs.corner_reply>(replies & corners) +
              times<Costs.hole_reply>(replies & holes(board.empty() ^ placed));
      if constexpr (Costs.threat != 0) cost += times<Costs.threat>(Ops::moves(mover, rival));
    }
    return cost;
  }

 private:
  template <int Cost>
  [[gnu::always_inline]] static Word times(Word squares) {
    if constexpr (Cost == 0) return Word{};
    return Ops::weighted_count(squares, Cost);
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
