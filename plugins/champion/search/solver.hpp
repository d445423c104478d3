#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "champion/board.hpp"
#include "champion/kernels/geometry.hpp"
#include "champion/kernels/target.hpp"
#include "champion/search/node.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// Solves the last few moves, where the network and the shared table cost more than they save.
// Scores here are whole discs. Every search has a null window: a result above `alpha` is a lower
// bound, and any other an upper bound.
template <class Ops>
class Solver {
 public:
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  void clear() { std::ranges::fill(cache_, Cached{}); }

  int solve(Board board, int alpha, int empties) {
    switch (empties) {
      case 0:
        return board.final_discs();
      case 1:
        return last_one(board.own, first_square(board.empty()));
      case 2:
        return last_two(board);
      case 3:
        return by_parity<3>(board, alpha, odd_quadrants(board.empty()));
      case 4:
        return by_parity<4>(board, alpha, odd_quadrants(board.empty()));
      case 5:
        return by_parity<5>(board, alpha, odd_quadrants(board.empty()));
      case 6:
        return by_parity<6>(board, alpha, odd_quadrants(board.empty()));
      default:
        return fastest_first(board, Ops::moves(board), alpha, odd_quadrants(board.empty()));
    }
  }

  // An upper bound of at most `alpha`, if the rival's stable discs give one.
  static std::optional<int> stability_cut(Board board, int alpha) {
    const int needed = (square_count - alpha + 1) / 2;
    if (count(board.rival) < needed + unstable_allowance) return std::nullopt;
    const int stable = count(Ops::stable_rivals(board));
    if (stable < needed) return std::nullopt;
    return square_count - 2 * stable;
  }

 private:
  static constexpr int max_parity_empties = 6;
  // With fewer discs than this to spare, too few are stable for the count to be worth making.
  static constexpr int unstable_allowance = 4;
  static constexpr int no_score = -square_count - 1;
  static constexpr int cache_bits = 13;

  struct Cached {
    Board board;
    std::int8_t lower;
    std::int8_t upper;
  };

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

  int last_two(Board board) {
    nodes_ += 3;
    Bitboard empty = board.empty();
    const int first = pop_square(empty);
    const int second = first_square(empty);
    if (const int score = best_of_two(board, first, second); score != no_score) return score;
    const int score = best_of_two(board.passed(), first, second);
    return score != no_score ? -score : board.final_discs();
  }

  // Tries the moves in odd quadrants first.
  template <int Empties>
  int by_parity(Board board, int alpha, Bitboard odd) {
    ++nodes_;
    if constexpr (Empties >= 4) {
      if (const auto bound = stability_cut(board, alpha)) return *bound;
    }
    const Bitboard moves = Ops::moves(board);
    if (moves == 0) {
      if (Ops::moves(board.passed()) == 0) return board.final_discs();
      return -by_parity<Empties>(board.passed(), -alpha - 1, odd);
    }
    int best = no_score;
    for (Bitboard left = moves; left != 0 && best <= alpha;) {
      Bitboard preferred = (left & odd) != 0 ? left & odd : left;
      preferred = (preferred & corners) != 0 ? preferred & corners : preferred;
      const int square = first_square(preferred);
      left ^= bit(square);
      const Board child = board.after(square, Ops::flips(board, square));
      if constexpr (Empties == 3) {
        best = std::max(best, -last_two(child));
      } else {
        best = std::max(best, -by_parity<Empties - 1>(child, -alpha - 1, odd ^ quadrants[square]));
      }
    }
    return best;
  }

  // Tries first the moves that leave the fewest replies.
  int fastest_first(Board board, Bitboard moves, int alpha, Bitboard odd) {
    ++nodes_;
    if (const auto bound = stability_cut(board, alpha)) return *bound;
    if (moves == 0) {
      const Bitboard replies = Ops::moves(board.passed());
      if (replies == 0) return board.final_discs();
      return -fastest_first(board.passed(), replies, -alpha - 1, odd);
    }
    Cached& cached = cache_[(board.own * 0x9e3779b97f4a7c15 + board.rival * 0xd1342543de82ef95) >>
                            (64 - cache_bits)];
    if (cached.board == board) {
      if (cached.lower > alpha) return cached.lower;
      if (cached.upper <= alpha) return cached.upper;
    }
    Children children;
    while (moves != 0) children.add(child_of(board, pop_square(moves), odd));
    const bool last_sorted = board.empties() == max_parity_empties + 1;
    int best = no_score;
    for (auto left = children.all(); !left.empty() && best <= alpha; left = left.subspan(1)) {
      const Node& child = bring_best_forward(left);
      const Bitboard child_odd = odd ^ quadrants[child.square];
      best = std::max(best, last_sorted
                                ? -by_parity<max_parity_empties>(child.board, -alpha - 1, child_odd)
                                : -fastest_first(child.board, child.moves, -alpha - 1, child_odd));
    }
    cached = {board, static_cast<std::int8_t>(best > alpha ? best : -square_count),
              static_cast<std::int8_t>(best > alpha ? square_count : best)};
    return best;
  }

  static Node child_of(Board board, int square, Bitboard odd) {
    const Board child = board.after(square, Ops::flips(board, square));
    const Bitboard replies = Ops::moves(child);
    const int priority = 3 * (count(odd & bit(square)) + count(corners & bit(square))) -
                         4 * (count(replies) + count(replies & corners));
    return {child, replies, 0, square, priority};
  }

  std::vector<Cached> cache_ = std::vector<Cached>(std::size_t{1} << cache_bits);
  std::uint64_t nodes_ = 0;
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
