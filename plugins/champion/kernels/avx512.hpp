#pragma once

#include "champion/kernels/avx2.hpp"
#include "champion/kernels/eight_at_once.hpp"

namespace arbiter::champion {

CHAMPION_BEGIN_TARGET(CHAMPION_AVX512)

// `Avx2Ops` with what AVX-512 does better.
struct Avx512Ops : Avx2Ops {
  using SolverSteps = EightAtOnce;

  static Bitboard flips(Board board, int square) {
    const auto own = load<__m256i>(spread(board.own));
    const auto rival = load<__m256i>(spread(board.rival));
    const __m256i ones = _mm256_set1_epi64x(-1);

    const auto down = load<__m256i>(rays[square].down);
    const __m256i beyond = _mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(down & ~rival));
    // The nearest stop is the highest, so it is the mover's if his stops outweigh the empty ones.
    const __m256i flipped = _mm256_maskz_andnot_epi64(
        _mm256_cmpgt_epu64_mask(down & own, down & ~(own | rival)), beyond, down);

    const auto up = load<__m256i>(rays[square].up);
    const __m256i stops = up & ~rival;
    const __m256i before = stops + ones;
    const __mmask8 anchored = _mm256_test_epi64_mask(up & own, ~before);
    return unite(
        load<Axes>(_mm256_mask_or_epi64(flipped, anchored, flipped, before & (up & rival))));
  }

  // Inlined, this would pick the features out of registers, which is slower than loading them.
  [[gnu::noinline]] static Score evaluate(const Network& network, const Features& features,
                                          Context context) {
    const __m512i sum = sum_rows(network, features, context);
    const Network::Head& head = network.heads[context.empties];
    const __m512i curve = _mm512_mulhrs_epi16(_mm512_slli_epi16(sum, Network::square_shift),
                                              _mm512_loadu_si512(head.square.data()));
    const __m512i output =
        _mm512_madd_epi16(sum, _mm512_add_epi16(_mm512_loadu_si512(head.linear.data()), curve));
    return finish(
        _mm256_add_epi32(_mm512_castsi512_si256(output), _mm512_extracti64x4_epi64(output, 1)),
        head);
  }

 private:
  static __m512i sum_rows(const Network& network, const Features& features, Context context) {
    __m512i sum = _mm512_loadu_si512(network.heads[context.empties].start.data());
    sum = _mm512_add_epi16(sum, _mm512_loadu_si512(network.by_own_moves[context.own_row()].data()));
    sum = _mm512_add_epi16(sum,
                           _mm512_loadu_si512(network.by_rival_moves[context.rival_row()].data()));
#pragma GCC unroll 4
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      __m512i part = _mm512_setzero_si512();
#pragma GCC unroll 16
      for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        const auto row = load<__m256i>(network.rows[features.row(shape, rotation)]);
        part = _mm512_add_epi16(part, _mm512_cvtepi8_epi16(row));
      }
      sum = _mm512_add_epi16(sum, part);
      sum = _mm512_alignr_epi64(sum, sum, 2);
    }
    return sum;
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
