#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "champion/board.hpp"
#include "champion/kernels/geometry.hpp"
#include "champion/kernels/target.hpp"
#include "champion/search/brood.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// The solver's steps for a kernel that makes one move at a time.
template <class Ops>
struct OneByOne {
  using Word = Bitboard;

  static Word moves(Word own, Word rival) { return Ops::moves({own, rival}); }
  static Word weighted_count(Word squares, int weight) {
    return static_cast<Word>(count(squares)) * static_cast<Word>(weight);
  }

  // Works out the legal moves among up to eight squares. If replies count, all must be legal.
  template <MoveCosts Costs>
  static void breed(Board board, Bitboard squares, Bitboard odd, Brood& brood) {
    if constexpr (!Costs.weighs_replies()) squares &= Ops::moves(board);
    brood.costs.fill(Brood::no_move);
    brood.size = count(squares);
    for (std::size_t i = 0; squares != 0; ++i) {
      const int square = pop_square(squares);
      Tried<OneByOne> move{bit(square), Ops::flips(board, square)};
      brood.costs[i] = static_cast<std::uint16_t>(move.template weigh<Costs>(board, odd));
      brood.placed[i] = move.placed;
      brood.flips[i] = move.flips;
      brood.replies[i] = move.replies;
    }
  }

  // The place of the first of the lowest costs.
  static std::size_t cheapest(const Brood::Costs& costs) {
    unsigned lowest = ~0U;
    for (unsigned i = 0; i < Brood::capacity; ++i) {
      lowest = std::min<unsigned>(lowest, costs[i] * Brood::capacity + i);
    }
    return lowest % Brood::capacity;
  }

  // Whether the score is above `alpha`, which is even, with three squares empty.
  static bool beats_with_three(Board board, int alpha) {
    Bitboard moves = Ops::moves(board);
    if (moves == 0) {
      if (Ops::moves(board.passed()) == 0) return board.final_discs() > alpha;
      return !beats_with_three(board.passed(), -alpha - 2);
    }
    const Bitboard lone = holes(board.empty());
    while (moves != 0) {
      const int square = first_square((moves & lone) != 0 ? moves & lone : moves);
      moves ^= bit(square);
      if (-last_two(board.after(square, Ops::flips(board, square))) > alpha) return true;
    }
    return false;
  }

 private:
  static constexpr int no_score = -square_count - 1;

  static int last_one(Bitboard own, int square) {
    const int if_lost = 2 * count(own) - square_count;
    const int own_flips = Ops::last_flips(own, square);
    const int rival_flips = Ops::last_flips(~own, square);
    const int if_nobody_moves = if_lost >= 0 ? if_lost + 2 : if_lost;
    const int if_passing = rival_flips != 0 ? if_lost - 2 * rival_flips : if_nobody_moves;
    return own_flips != 0 ? if_lost + 2 + 2 * own_flips : if_passing;
  }

  // Both orders are always played out: that is cheaper than a branch that cannot be predicted.
  static int best_of_two(Board board, int first, int second) {
    const Bitboard first_flips = Ops::flips(board, first);
    const Bitboard second_flips = Ops::flips(board, second);
    const int first_score = -last_one(board.rival ^ first_flips, second);
    const int second_score = -last_one(board.rival ^ second_flips, first);
    return std::max(first_flips != 0 ? first_score : no_score,
                    second_flips != 0 ? second_score : no_score);
  }

  static int last_two(Board board) {
    Bitboard empty = board.empty();
    const int first = pop_square(empty);
    const int second = first_square(empty);
    if (const int score = best_of_two(board, first, second); score != no_score) return score;
    const int score = best_of_two(board.passed(), first, second);
    return score != no_score ? -score : board.final_discs();
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
