#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "champion/board.hpp"
#include "champion/kernels/geometry.hpp"
#include "champion/kernels/target.hpp"
#include "champion/search/brood.hpp"
#include "champion/search/tuning.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_SEARCH_TARGET)

// Solves the last few moves, where the network and the shared table cost more than they save.
// Scores here are whole discs, and so are even. A search only finds out whether the score is above
// `alpha`.
template <class Ops>
class Solver {
 public:
  static constexpr int min_empties = 3;

  // The moves after a position with three empty squares are not counted.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  void clear() { std::ranges::fill(cache_, Cached{}); }

  // A lower bound above `alpha`, or an upper bound that is not.
  int solve(Board board, Bitboard moves, int alpha) {
    const int even = alpha & ~1;
    return beats_with_at_most<solver_empties>(board, moves, even) ? even + 2 : even;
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
  using Steps = typename Ops::SolverSteps;

  static constexpr int cache_bits = 12;

  struct Cached {
    Board board;
    std::int8_t lower;
    std::int8_t upper;
  };

  template <int Empties>
  bool beats_with_at_most(Board board, Bitboard moves, int alpha) {
    if constexpr (Empties > min_empties) {
      if (board.empties() < Empties) return beats_with_at_most<Empties - 1>(board, moves, alpha);
    }
    return beats<Empties>(board, moves, alpha, odd_quadrants(board.empty()));
  }

  // `moves` are the legal ones. They are needed only where replies decide the order.
  template <int Empties>
  [[gnu::always_inline]] bool beats(Board board, Bitboard moves, int alpha, Bitboard odd) {
    ++nodes_;
    if constexpr (Empties >= stability_empties) {
      if (stability_cut(board, alpha)) return false;
    }
    if constexpr (Empties == min_empties) {
      return Steps::beats_with_three(board, alpha);
    } else if constexpr (Empties < cached_empties) {
      return has_move_that_beats<Empties>(board, moves, alpha, odd);
    } else {
      Cached& cached = cache_[(board.own * 0x9e3779b97f4a7c15 + board.rival * 0xd1342543de82ef95) >>
                              (64 - cache_bits)];
      if (cached.board == board) {
        if (cached.lower > alpha) return true;
        if (cached.upper <= alpha) return false;
      }
      const bool is_above = has_move_that_beats<Empties>(board, moves, alpha, odd);
      cached = {board, static_cast<std::int8_t>(is_above ? alpha + 2 : -square_count),
                static_cast<std::int8_t>(is_above ? square_count : alpha)};
      return is_above;
    }
  }

  template <int Empties>
  [[gnu::noinline]] bool has_move_that_beats(Board board, Bitboard moves, int alpha, Bitboard odd) {
    constexpr MoveCosts costs = move_costs(Empties);
    Bitboard squares = costs.weighs_replies() ? moves : board.empty();
    Bitboard later = 0;
    if constexpr (Empties > Brood::capacity) {
      while (count(squares) > static_cast<int>(Brood::capacity)) later |= bit(pop_square(squares));
    }
    Brood brood;
    Steps::template breed<costs>(board, squares, odd, brood);
    if (brood.size == 0) return beats_after_pass<Empties>(board, alpha, odd);
    for (int left = brood.size; left > 0; --left) {
      const std::size_t i = Steps::cheapest(brood.costs);
      brood.costs[i] = Brood::no_move;
      const Board child{board.rival ^ brood.flips[i], board.own ^ brood.flips[i] ^ brood.placed[i]};
      const Bitboard child_odd = odd ^ quadrants[first_square(brood.placed[i])];
      if (!beats<Empties - 1>(child, brood.replies[i], -alpha - 2, child_odd)) return true;
    }
    return later != 0 && has_move_that_beats<Empties>(board, later, alpha, odd);
  }

  template <int Empties>
  [[gnu::noinline]] bool beats_after_pass(Board board, int alpha, Bitboard odd) {
    const Bitboard replies = Ops::moves(board.passed());
    if (replies == 0) return board.final_discs() > alpha;
    return !beats<Empties>(board.passed(), replies, -alpha - 2, odd);
  }

  std::vector<Cached> cache_ = std::vector<Cached>(std::size_t{1} << cache_bits);
  std::uint64_t nodes_ = 0;
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
