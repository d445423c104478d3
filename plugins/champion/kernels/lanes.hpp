#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "champion/kernels/avx2.hpp"

// Moves and flips for eight boards or squares at once, one in each lane of an AVX-512 vector.
namespace arbiter::champion {

// The rays of each file's square, as if that square were bit 0 (`up`) or bit 63 (`down`).
struct alignas(64) RaysByFile {
  std::array<std::array<Bitboard, 8>, axis_count> up{};
  std::array<std::array<Bitboard, 8>, axis_count> down{};
};

inline constexpr auto rays_by_file = [] {
  RaysByFile all;
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    for (std::size_t file = 0; file < 8; ++file) {
      all.up[axis][file] = rays[file].up[axis] >> file;
      all.down[axis][file] = rays[56 + file].down[axis] << (7 - file);
    }
  }
  return all;
}();

alignas(64) inline constexpr auto square_numbers = [] {
  std::array<std::uint8_t, square_count> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}();

CHAMPION_BEGIN_TARGET(CHAMPION_AVX512)

namespace lanes {

using Lanes [[gnu::vector_size(64)]] = Bitboard;
using Mask = __mmask8;

inline __m512i raw(Lanes values) { return __builtin_convertvector(values, __m512i); }
inline Lanes of(__m512i values) { return __builtin_convertvector(values, Lanes); }
inline Lanes all(Bitboard value) { return Lanes{} + value; }
inline Lanes counts(Lanes sets) { return of(_mm512_popcnt_epi64(raw(sets))); }
inline Mask nonzero(Lanes values) { return _mm512_test_epi64_mask(raw(values), raw(values)); }
inline Mask above(Lanes values, int limit) {
  return _mm512_cmpgt_epi64_mask(raw(values), _mm512_set1_epi64(limit));
}

inline Lanes choose(Mask mask, Lanes if_set, Lanes if_clear) {
  return of(_mm512_mask_blend_epi64(mask, raw(if_clear), raw(if_set)));
}

// Each lane gets the value in the lane that the low three bits of its place name.
inline Lanes pick(Lanes values, Lanes places) {
  return of(_mm512_permutexvar_epi64(raw(places), raw(values)));
}

inline Lanes swap_pairs(Lanes values) {
  return of(_mm512_shuffle_epi32(raw(values), _MM_PERM_BADC));
}

// The numbers of the first eight squares of a set. Lanes that are left over hold 0.
inline Lanes squares_of(Bitboard set) {
  const __m512i packed = _mm512_maskz_compress_epi8(set, _mm512_load_si512(square_numbers.data()));
  return of(_mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed)));
}

[[gnu::always_inline]] inline Lanes moves(Lanes own, Lanes rival) {
  Lanes ends{};
#pragma GCC unroll 4
  for (std::size_t axis = 0; axis < axis_count; ++axis) {
    const Bitboard step = axis_steps[axis];
    const Lanes passable = rival & axis_interiors[axis];
    const Lanes pairs_up = passable & (passable << step);
    const Lanes pairs_down = pairs_up >> step;
    Lanes down = passable & (own >> step);
    down |= passable & (down >> step);
    down |= pairs_down & (down >> (2 * step));
    down |= pairs_down & (down >> (2 * step));
    Lanes up = passable & (own << step);
    if (step == 1) {
      ends |= (down >> step) | (up + passable);  // The carry runs along the rank.
      continue;
    }
    up |= passable & (up << step);
    up |= pairs_up & (up << (2 * step));
    up |= pairs_up & (up << (2 * step));
    ends |= (down >> step) | (up << step);
  }
  return ends & ~(own | rival);
}

// One empty square in each lane, with the rays that leave it.
class Spots {
 public:
  [[gnu::always_inline]] explicit Spots(Lanes squares) : placed_(all(1) << squares) {
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      up_[axis] = by_file(rays_by_file.up[axis], squares) << squares;
      down_[axis] = by_file(rays_by_file.down[axis], squares) >> (squares ^ 63);
    }
  }

  [[nodiscard]] Lanes placed() const { return placed_; }

  [[nodiscard, gnu::always_inline]] Lanes flips(Lanes own, Lanes rival) const {
    Lanes flipped{};
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      const Lanes down = -(highest(down_[axis] & ~rival) & own) & down_[axis];
      const Lanes before = (up_[axis] & ~rival) - 1;
      flipped |= add_if(nonzero(up_[axis] & own & ~before), down, before, up_[axis]);
    }
    return flipped & rival;
  }

  // On a board that is otherwise full: the discs that either side would turn. Each ray has one
  // run, of the colour next to the square, which only the other side can turn.
  [[nodiscard, gnu::always_inline]] Lanes last_flips(Lanes own) const {
    Lanes flipped{};
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      const Bitboard step = axis_steps[axis];
      const Lanes lower_ends = (own ^ (own << step)) & axis_interiors[axis] & down_[axis];
      const Lanes upper_ends = (own ^ (own >> step)) & axis_interiors[axis] & up_[axis];
      flipped |= add_if(nonzero(upper_ends), -highest(lower_ends) & down_[axis],
                        upper_ends ^ (upper_ends - 1), up_[axis]);
    }
    return flipped;
  }

 private:
  static Lanes by_file(const std::array<Bitboard, 8>& table, Lanes squares) {
    return pick(of(_mm512_load_si512(table.data())), squares);
  }

  static Lanes highest(Lanes sets) {
    return of(_mm512_srlv_epi64(raw(all(bit(63))), _mm512_lzcnt_epi64(raw(sets))));
  }

  // `sets | (some & within)` in the lanes of the mask, and `sets` in the others.
  static Lanes add_if(Mask mask, Lanes sets, Lanes some, Lanes within) {
    return of(_mm512_mask_ternarylogic_epi64(raw(sets), mask, raw(some), raw(within), 0xf8));
  }

  Lanes placed_;
  Lanes up_[axis_count];  // `std::array` would drop the vector's alignment.
  Lanes down_[axis_count];
};

}  // namespace lanes

CHAMPION_END_TARGET

}  // namespace arbiter::champion
