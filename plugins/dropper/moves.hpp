// What the solver and the look-ahead share: which moves to try, and when to stop.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>

#include <arbiter/connect-four/position.hpp>

namespace dropper {

using arbiter::connect_four::Bitboard;
using arbiter::connect_four::Column;
using arbiter::connect_four::Position;
using arbiter::connect_four::winning_score;

inline constexpr int cell_count = arbiter::connect_four::width * arbiter::connect_four::height;

// How many more positions a search may visit.
class Effort {
 public:
  Effort(std::int64_t nodes, std::function<bool()> should_stop)
      : left_(nodes), should_stop_(std::move(should_stop)) {}

  // Counts a position. False from the first that is too many.
  bool spend() {
    if (--left_ % 1024 == 0 && should_stop_()) left_ = -1;
    return !is_spent();
  }
  [[nodiscard]] bool is_spent() const { return left_ < 0; }

 private:
  std::int64_t left_;
  std::function<bool()> should_stop_;
};

inline bool wins_at_once(Position position) {
  return (position.threats() & position.landings()) != 0;
}

// The landings after which the opponent cannot win at once.
inline Bitboard safe_landings(Position position) {
  const Bitboard dangers = position.swapped().threats();
  const Bitboard blocks = dangers & position.landings();
  if ((blocks & (blocks - 1)) != 0) return 0;
  return (blocks != 0 ? blocks : position.landings()) & ~(dangers >> 1U);
}

// The moves onto `landings`: first those that leave the most threats, and then from the middle out.
class OrderedMoves {
 public:
  OrderedMoves(Position position, Bitboard landings) {
    std::array<int, 7> threats{};
    for (const int index : {3, 2, 4, 1, 5, 0, 6}) {
      const Bitboard landing = landings & Column{index}.cells();
      if (landing == 0) continue;
      const int made = std::popcount(Position{position.mine | landing, position.theirs}.threats());
      int at = count_++;
      for (; at > 0 && threats[at - 1] < made; --at) {
        threats[at] = threats[at - 1];
        moves_[at] = moves_[at - 1];
      }
      threats[at] = made;
      moves_[at] = {index};
    }
  }

  [[nodiscard]] const Column* begin() const { return moves_.data(); }
  [[nodiscard]] const Column* end() const { return moves_.data() + count_; }

 private:
  std::array<Column, 7> moves_;
  int count_ = 0;
};

}  // namespace dropper
