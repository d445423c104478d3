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
  int hole = 0;  // The square has no empty neighbour.
  int flip = 0;
  int edge_flip = 0;
  int reply = 0;
  int corner_reply = 0;
  int odd_reply = 0;  // A reply in an odd quadrant.
  int threat = 0;     // A move that the mover would have if the rival passed.
  int reserve = 0;    // Such a move on a square where the rival cannot play.

  [[nodiscard]] constexpr bool weighs_replies() const { return reply != 0; }
};

constexpr Bitboard neighbours(Bitboard squares) {
  const Bitboard beside =
      ((squares << 1) & 0xfefefefefefefefe) | ((squares >> 1) & 0x7f7f7f7f7f7f7f7f);
  return beside | ((beside | squares) << 8) | ((beside | squares) >> 8);
}

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// One move, or one in each lane of a vector. `Ops::Word` is the bitboard or the vector.
template <class Ops>
struct Tried {
  using Word = typename Ops::Word;

  Word placed;
  Word flips;
  Word quadrant;
  Word replies{};

  // Fills in the replies if they count.
  template <MoveCosts Costs>
  [[gnu::always_inline]] Word weigh(Board board, Bitboard odd) {
    constexpr Bitboard edges = 0xff818181818181ff;
    Word cost = Word{} + Brood::no_move / 2;
    cost += times<Costs.odd_quadrant>(placed & odd) + times<Costs.corner>(placed & corners) +
            times<Costs.x_square>(placed & x_squares) +
            times<Costs.hole>(placed & ~neighbours(board.empty())) + times<Costs.flip>(flips) +
            times<Costs.edge_flip>(flips & edges);
    if constexpr (Costs.weighs_replies()) {
      const Word mover = board.own ^ flips ^ placed;
      const Word rival = board.rival ^ flips;
      replies = Ops::moves(rival, mover);
      cost += times<Costs.reply>(replies) + times<Costs.corner_reply>(replies & corners) +
              times<Costs.odd_reply>(replies & (odd ^ quadrant));
      if constexpr (Costs.threat != 0 || Costs.reserve != 0) {
        const Word threats = Ops::moves(mover, rival);
        cost += times<Costs.threat>(threats) + times<Costs.reserve>(threats & ~replies);
      }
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
