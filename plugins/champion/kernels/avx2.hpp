#pragma once

#include <array>
#include <cstdint>
#include <cstring>

// g++ 12 warns of the deliberately undefined vectors in its own header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop

#include "champion/board.hpp"
#include "champion/eval/network.hpp"
#include "champion/kernels/geometry.hpp"
#include "champion/kernels/one_by_one.hpp"
#include "champion/kernels/target.hpp"

namespace arbiter::champion {

// The four lines through a square, and the square's place on each.
struct alignas(64) Lines {
  PerAxis squares{};
  std::array<std::uint8_t, axis_count> place{};
};

inline constexpr auto lines = [] {
  std::array<Lines, square_count> all{};
  for (int square = 0; square < square_count; ++square) {
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      all[square].squares[axis] = rays[square].up[axis] | rays[square].down[axis] | bit(square);
      all[square].place[axis] = static_cast<std::uint8_t>(count(rays[square].down[axis]));
    }
  }
  return all;
}();

// Discs turned on a line that is otherwise full, by the move's place and the mover's discs.
inline constexpr auto last_flip_counts = [] {
  std::array<std::array<std::uint8_t, 256>, 8> counts{};
  for (unsigned place = 0; place < 8; ++place) {
    for (unsigned own = 0; own < 256; ++own) {
      const unsigned above = own >> (place + 1);
      const auto below = static_cast<std::uint8_t>(own << (8 - place));
      counts[place][own] = static_cast<std::uint8_t>((above != 0 ? std::countr_zero(above) : 0) +
                                                     (below != 0 ? std::countl_zero(below) : 0));
    }
  }
  return counts;
}();

CHAMPION_BEGIN_TARGET(CHAMPION_AVX2)

// `PortableOps` with one axis in each 64-bit lane.
struct Avx2Ops {
  using SolverSteps = OneByOne<Avx2Ops>;

  static Bitboard moves(Board board) {
    const Axes own = spread(board.own);
    const Axes steps = load<Axes>(axis_steps);
    const Axes passable = board.rival & load<Axes>(axis_interiors);
    const Axes up = fill_up(passable & (own << steps), passable);
    const Axes down = fill_down(passable & (own >> steps), passable);
    return unite((up << steps) | (down >> steps)) & board.empty();
  }

  static Bitboard flips(Board board, int square) {
    const Axes steps = load<Axes>(axis_steps);
    const Axes passable = board.rival & load<Axes>(axis_interiors);
    const Axes run = fill_down(passable & (bit(square) >> steps), passable);
    const Axes down = run & ~is_zero((run >> steps) & board.own);

    const Axes line = load<Axes>(rays[square].up);
    const Axes stops = line & ~board.rival;
    const Axes anchor = stops & -stops & board.own;
    const Axes up = line & (anchor - 1) & ~is_zero(anchor);
    return unite(up | down);
  }

  static int last_flips(Bitboard own, int square) {
    const Lines& through = lines[square];
    int flipped = 0;
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      flipped += last_flip_counts[through.place[axis]][_pext_u64(own, through.squares[axis])];
    }
    return flipped;
  }

  static Bitboard stable_rivals(Board board) {
    const Axes steps = load<Axes>(axis_steps);
    const Axes interior = load<Axes>(axis_interiors);
    const Axes empty = spread(board.empty());
    const Axes open = fill_up((empty << steps) & interior, interior) |
                      fill_down((empty >> steps) & interior, interior);
    for (Bitboard stable = 0;;) {
      const Bitboard grown = board.rival & ~unite(open & ~((stable << steps) | (stable >> steps)));
      if (grown == stable) return stable;
      stable = grown;
    }
  }

  static Features features(const Outlook& outlook) { return features_of(outlook); }

  // Inlined, this would pick the features out of registers, which is slower than loading them.
  [[gnu::noinline]] static Score evaluate(const Network& network, const Outlook& outlook,
                                          const Features& found) {
    const Network::Head& head = network.heads[outlook.board.empties()];
    __m256i whole[rotation_count];
    for (std::size_t share = 0; share < rotation_count; ++share) {
      whole[share] = _mm256_add_epi16(
          share_of(head.start, share),
          _mm256_add_epi16(share_of(network.by_own_moves[mobility_row(outlook.moves)], share),
                           share_of(network.by_rival_moves[mobility_row(outlook.threats)], share)));
    }
    __m256i output{};
#pragma GCC unroll 4
    for (std::size_t rotation = 0; rotation < rotation_count; ++rotation) {
      __m256i part[rotation_count]{};
#pragma GCC unroll 16
      for (std::size_t shape = 0; shape < shapes.size(); shape += 2) {
        const auto& first = network.rows[found.row(shape, rotation)].bytes;
        const auto& second = network.rows[found.row(shape + 1, rotation)].bytes;
        for (std::size_t half = 0; half < 2; ++half) {
          const __m256i both =
              _mm256_adds_epi8(load<__m256i>(first[32 * half]), load<__m256i>(second[32 * half]));
          part[half] =
              _mm256_add_epi16(part[half], _mm256_maddubs_epi16(_mm256_set1_epi16(1), both));
          part[half + 2] = _mm256_add_epi16(part[half + 2], _mm256_srai_epi16(both, 8));
        }
      }
      for (std::size_t share = 0; share < rotation_count; ++share) {
        output = _mm256_add_epi32(output, weigh(part[share], head.part, share));
        __m256i& turned = whole[(share + rotation) % rotation_count];
        turned = _mm256_add_epi16(turned, part[share]);
      }
    }
    for (std::size_t share = 0; share < rotation_count; ++share) {
      output = _mm256_add_epi32(output, weigh(whole[share], head.whole, share));
    }
    return finish(output, head);
  }

 protected:
  using Axes [[gnu::vector_size(32)]] = Bitboard;

  // Reads a vector that begins at `first`.
  template <class Vector, class T>
  static Vector load(const T& first) {
    Vector vector;
    std::memcpy(&vector, &first, sizeof vector);
    return vector;
  }

  static Axes spread(Bitboard squares) { return Axes{} + squares; }
  static Axes is_zero(Axes axes) { return __builtin_convertvector(axes == 0, Axes); }

  static Bitboard unite(Axes axes) {
    const auto all = load<__m256i>(axes);
    const __m128i half = _mm256_castsi256_si128(all) | _mm256_extracti128_si256(all, 1);
    return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
  }

  static Score finish(__m256i output, const Network::Head& head) {
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(output), _mm256_extracti128_si256(output, 1));
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    sum = _mm_add_epi32(sum, _mm_srli_epi64(sum, 32));
    return Network::to_score(_mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_cvtsi32_si128(head.bias))));
  }

 private:
  // The channels are taken a rotation's share at a time, so rotating them only renames vectors.
  static_assert(sizeof(__m256i) == channels_per_rotation * sizeof(std::int16_t));

  static __m256i share_of(const Network::Channels& channels, std::size_t share) {
    return load<__m256i>(channels[share * channels_per_rotation]);
  }

  static __m256i weigh(__m256i sum, const Network::Parabola& parabola, std::size_t share) {
    const __m256i curve = _mm256_mulhrs_epi16(_mm256_slli_epi16(sum, Network::square_shift),
                                              share_of(parabola.square, share));
    return _mm256_madd_epi16(sum, _mm256_add_epi16(share_of(parabola.linear, share), curve));
  }

  // Extends each run by up to five squares.
  static Axes fill_up(Axes run, Axes passable) {
    const Axes steps = load<Axes>(axis_steps);
    const Axes pairs = passable & (passable << steps);
    run |= passable & (run << steps);
    run |= pairs & (run << (2 * steps));
    return run | (pairs & (run << (2 * steps)));
  }

  static Axes fill_down(Axes run, Axes passable) {
    const Axes steps = load<Axes>(axis_steps);
    const Axes pairs = passable & (passable >> steps);
    run |= passable & (run >> steps);
    run |= pairs & (run >> (2 * steps));
    return run | (pairs & (run >> (2 * steps)));
  }
};

CHAMPION_END_TARGET

}  // namespace arbiter::champion
