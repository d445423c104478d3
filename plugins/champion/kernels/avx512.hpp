#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "champion/kernels/avx2.hpp"
#include "champion/kernels/eight_at_once.hpp"

namespace arbiter::champion {

// Two neighbouring digits of every feature. A source is a square, plus 64 for its access digit.
struct alignas(64) DigitPairs {
  std::array<std::array<std::uint8_t, 2>, feature_count> sources{};
  std::array<std::array<std::uint8_t, 2>, feature_count> values{};  // 0 where there is no digit
  std::array<std::uint16_t, feature_count> scales{};
};

inline constexpr auto digit_pairs = [] {
  std::array<DigitPairs, 5> all{};
  for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      const std::size_t slot = Features::slot(shape, rotation);
      for (std::size_t place = 0; place < digit_count(shape); ++place) {
        DigitPairs& pairs = all.at(place / 2);
        pairs.sources[slot][place % 2] = static_cast<std::uint8_t>(
            digit_square(shape, rotation, place) + (reads_discs(shape) ? 0 : square_count));
        pairs.values[slot][place % 2] = static_cast<std::uint8_t>(place_value(shape, place % 2));
        pairs.scales[slot] = static_cast<std::uint16_t>(place_value(shape, place / 2 * 2));
      }
    }
  }
  return all;
}();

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
    const __m256i before = _mm256_add_epi64(stops, ones);
    const __m256i from_stop = _mm256_sub_epi64(_mm256_setzero_si256(), stops);
    const __mmask8 anchored = _mm256_test_epi64_mask(up & own, from_stop);
    return unite(
        load<Axes>(_mm256_mask_or_epi64(flipped, anchored, flipped, before & (up & rival))));
  }

  [[gnu::always_inline]] static Features features(const Outlook& outlook) {
    const __m512i one = _mm512_set1_epi8(1);
    const __m512i two = _mm512_set1_epi8(2);
    const __m512i empty = _mm512_maskz_mov_epi8(outlook.board.empty(), one);
    const __m512i discs = _mm512_mask_mov_epi8(empty, outlook.board.rival, two);
    __m512i access = _mm512_mask_mov_epi8(empty, outlook.moves, two);
    access = _mm512_mask_add_epi8(access, outlook.threats, access, two);
    Features found;
    for (std::size_t first = 0; first < feature_count; first += 32) {
      __m512i values{};
      for (const DigitPairs& pairs : digit_pairs) {
        const __m512i digits =
            _mm512_permutex2var_epi8(discs, _mm512_load_si512(&pairs.sources[first]), access);
        const __m512i pair = _mm512_maddubs_epi16(digits, _mm512_load_si512(&pairs.values[first]));
        values = _mm512_add_epi16(
            values, _mm512_mullo_epi16(pair, _mm512_load_si512(&pairs.scales[first])));
      }
      _mm512_store_si512(&found.values[first], values);
    }
    return found;
  }

  // Inlined, this would pick the features out of registers, which is slower than loading them.
  [[gnu::noinline]] static Score evaluate(const Network& network, const Outlook& outlook,
                                          const Features& found) {
    const Network::Head& head = network.heads[outlook.board.empties()];
    Channels whole = Channels::of(head.start);
    whole.add(Channels::of(network.by_own_moves[mobility_row(outlook.moves)]));
    whole.add(Channels::of(network.by_rival_moves[mobility_row(outlook.threats)]));
    __m512i output{};
#pragma GCC unroll 4
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      Channels part{};
#pragma GCC unroll 16
      for (std::size_t shape = 0; shape < shapes.size(); shape += 2) {
        part.add(Channels::of(network.rows[found.row(shape, rotation)],
                              network.rows[found.row(shape + 1, rotation)]));
      }
      output = _mm512_add_epi32(output, weigh(part, head.part));
      whole.add(part);
      whole = whole.rotated();
    }
    output = _mm512_add_epi32(output, weigh(whole, head.whole));
    return finish(
        _mm256_add_epi32(_mm512_castsi512_si256(output), _mm512_extracti64x4_epi64(output, 1)),
        head);
  }

 private:
  struct Channels {
    __m512i low;
    __m512i high;

    static Channels of(const Network::Channels& all) {
      return {_mm512_loadu_si512(all.data()), _mm512_loadu_si512(&all[channel_count / 2])};
    }

    static Channels of(const Network::Row& first, const Network::Row& second) {
      const __m512i both = _mm512_adds_epi8(_mm512_load_si512(&first), _mm512_load_si512(&second));
      return {_mm512_maddubs_epi16(_mm512_set1_epi16(1), both), _mm512_srai_epi16(both, 8)};
    }

    void add(const Channels& other) {
      low = _mm512_add_epi16(low, other.low);
      high = _mm512_add_epi16(high, other.high);
    }

    [[nodiscard]] Channels rotated() const {
      return {_mm512_alignr_epi64(high, low, 4), _mm512_alignr_epi64(low, high, 4)};
    }
  };

  static __m512i weigh(__m512i sum, __m512i linear, __m512i square) {
    const __m512i curve =
        _mm512_mulhrs_epi16(_mm512_slli_epi16(sum, Network::square_shift), square);
    return _mm512_madd_epi16(sum, _mm512_add_epi16(linear, curve));
  }

  static __m512i weigh(const Channels& sum, const Network::Parabola& parabola) {
    const Channels linear = Channels::of(parabola.linear);
    const Channels square = Channels::of(parabola.square);
    return _mm512_add_epi32(weigh(sum.low, linear.low, square.low),
                            weigh(sum.high, linear.high, square.high));
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
