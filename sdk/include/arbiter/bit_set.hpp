#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace arbiter {

// A set of items that each have an `index` from 0 to 63. A range-based for visits them in order.
template <typename Item>
struct BitSet {
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Item;

    constexpr explicit Iterator(std::uint64_t left = 0) : left_(left) {}
    constexpr Item operator*() const { return {std::countr_zero(left_)}; }
    constexpr Iterator& operator++() {
      left_ &= left_ - 1;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend constexpr bool operator==(Iterator, Iterator) = default;

   private:
    std::uint64_t left_;
  };

  std::uint64_t bits = 0;

  template <typename Items>
  static constexpr BitSet of(const Items& items) {
    BitSet set;
    for (const Item item : items) set = set.with(item);
    return set;
  }

  [[nodiscard]] constexpr Iterator begin() const { return Iterator(bits); }
  [[nodiscard]] static constexpr Iterator end() { return Iterator(); }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits); }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr bool contains(Item item) const { return (bits >> item.index & 1U) != 0; }

  [[nodiscard]] constexpr BitSet with(Item item) const {
    return {bits | std::uint64_t{1} << item.index};
  }
  [[nodiscard]] constexpr BitSet without(Item item) const { return *this - BitSet{}.with(item); }

  friend constexpr BitSet operator|(BitSet a, BitSet b) { return {a.bits | b.bits}; }
  friend constexpr BitSet operator&(BitSet a, BitSet b) { return {a.bits & b.bits}; }
  friend constexpr BitSet operator-(BitSet a, BitSet b) { return {a.bits & ~b.bits}; }
  friend constexpr bool operator==(BitSet, BitSet) = default;
};

}  // namespace arbiter
