#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace arbiter {

// xoshiro256**. Unlike the standard distributions, `below`, `pick` and `shuffle` give the same
// results with every compiler, so a seed means the same game everywhere.
class Random {
 public:
  using result_type = std::uint64_t;
  using Key = std::array<std::uint64_t, 4>;

  explicit Random(const Key& key) : state_(key) {}

  // Each `stream` of one seed is a sequence of its own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) {
    seed = split_mix(seed) ^ stream;
    for (auto& word : state_) word = split_mix(seed);
  }

  // A generator made from this key goes on as this one does.
  [[nodiscard]] const Key& key() const { return state_; }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }

  result_type operator()() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(b * 5, 7) * 9;
    const std::uint64_t shifted = b << 17U;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // From 0 to count - 1. The bias is under count / 2^64.
  std::size_t below(std::size_t count) { return (*this)() % count; }

  // One of `items`, which must not be empty.
  template <typename Range>
  auto pick(const Range& items) {
    return *std::next(std::begin(items), static_cast<std::ptrdiff_t>(below(std::size(items))));
  }

  template <typename Range>
  void shuffle(Range& items) {
    for (std::size_t left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static std::uint64_t split_mix(std::uint64_t& state) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30U) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27U) * 0x94d049bb133111eb;
    return z ^ z >> 31U;
  }

  Key state_{};
};

}  // namespace arbiter
