#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "champion/kernels/lanes.hpp"
#include "champion/search/brood.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_AVX512)

// `OneByOne` with a move in each lane. A search near the end waits on the results of its steps and
// on branches that cannot be predicted, so doing more work in fewer steps is faster.
struct EightAtOnce {
  using Word = lanes::Lanes;

  [[gnu::always_inline]] static Word moves(Word own, Word rival) {
    return lanes::moves(own, rival);
  }

  // Right in the low 16 bits, which are all that a cost has.
  static Word weighted_count(Word squares, int weight) {
    return lanes::of(_mm512_mullo_epi16(lanes::raw(lanes::counts(squares)),
                                        _mm512_set1_epi16(static_cast<std::int16_t>(weight))));
  }

  template <MoveCosts Costs>
  [[gnu::always_inline]] static void breed(Board board, Bitboard squares, Bitboard odd,
                                           Brood& brood) {
    using namespace lanes;
    const Spots spots(squares_of(squares));
    Tried<EightAtOnce> move{spots.placed(), spots.flips(all(board.own), all(board.rival))};
    auto legal = static_cast<Mask>(_bzhi_u32(0xff, count(squares)));
    if constexpr (!Costs.weighs_replies()) legal &= nonzero(move.flips);
    const Lanes costs = move.weigh<Costs>(board, odd);
    _mm_storeu_epi16(brood.costs.data(),
                     _mm512_mask_cvtepi64_epi16(_mm_set1_epi16(-1), legal, raw(costs)));
    _mm512_store_si512(brood.placed.data(), raw(move.placed));
    _mm512_store_si512(brood.flips.data(), raw(move.flips));
    _mm512_store_si512(brood.replies.data(), raw(move.replies));
    brood.size = std::popcount(legal);
  }

  static std::size_t cheapest(const Brood::Costs& costs) {
    return _mm_extract_epi16(_mm_minpos_epu16(_mm_loadu_epi16(costs.data())), 1);
  }

  // Plays the three squares in all six orders. Each pair of lanes shares its first move.
  [[gnu::always_inline]] static bool beats_with_three(Board board, int alpha) {
    using namespace lanes;
    const Spots seconds(pick(squares_of(board.empty()), Lanes{1, 2, 0, 2, 0, 1, 0, 1}));
    const Lanes firsts{2, 2, 0, 0, 1, 1, 1, 1};  // The lanes of `seconds` that have those squares.
    const Lanes first_flips = pick(seconds.flips(all(board.own), all(board.rival)), firsts);
    const Mask can_begin = nonzero(first_flips);
    if (can_begin == 0) return beats_after_pass(board, alpha);
    const Lanes own = board.own ^ first_flips ^ pick(seconds.placed(), firsts);
    const Lanes rival = board.rival ^ first_flips;

    Lanes second_flips = seconds.flips(rival, own);
    const Mask rival_moves = nonzero(second_flips | swap_pairs(second_flips));
    if ((can_begin & ~rival_moves) != 0) {
      second_flips = choose(rival_moves, second_flips, seconds.flips(own, rival));
    }

    // A lane's last square is its partner's second, so the two change boards.
    const Lanes last_mover = swap_pairs(choose(rival_moves, own, rival) ^ second_flips);
    const Lanes last_movers_discs = discs_after_last(seconds, last_mover);
    const Lanes own_discs =
        choose(rival_moves, last_movers_discs, square_count - last_movers_discs);

    // From here on a pair's answer is in its first bit.
    const int too_few = (square_count + alpha) / 2;
    const unsigned played = nonzero(swap_pairs(second_flips));
    const unsigned enough = above(own_discs, too_few);
    const unsigned wins = (rival_moves & ~in_either(played & ~enough)) |
                          in_either(played & enough & ~rival_moves) |
                          (~in_either(played) & above(discs_if_stuck(counts(own)), too_few));
    return (wins & can_begin & 0b010101) != 0;
  }

 private:
  static unsigned in_either(unsigned mask) { return mask | (mask >> 1); }

  // Empty squares count for the winner.
  [[gnu::always_inline]] static Word discs_after_last(const lanes::Spots& last, Word mover) {
    using namespace lanes;
    const Lanes flips = last.last_flips(mover);
    const Lanes discs = counts(mover);
    const Lanes gained = counts(flips & ~mover);
    const Lanes lost = counts(flips & mover);
    const Lanes if_nobody_moves = choose(above(discs, 31), discs + 1, discs);
    return choose(nonzero(gained), discs + gained + 1,
                  choose(nonzero(lost), discs - lost, if_nobody_moves));
  }

  // With two squares empty. A draw shares them.
  static Word discs_if_stuck(Word discs) {
    using namespace lanes;
    return choose(above(discs, 31), discs + 2, choose(above(discs, 30), discs + 1, discs));
  }

  [[gnu::noinline]] static bool beats_after_pass(Board board, int alpha) {
    if (Avx2Ops::moves(board.passed()) == 0) return board.final_discs() > alpha;
    return !beats_with_three(board.passed(), -alpha - 2);
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
