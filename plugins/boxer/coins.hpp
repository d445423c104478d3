#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <arbiter/dots-and-boxes/position.hpp>

namespace boxer {

using arbiter::dots_and_boxes::Position;

// The board as strings and coins: a box is a coin, and an undrawn line is a string that ties it to
// a neighbour or to the ground. Cutting a coin's last string takes it. Strings go by line index.
class Coins {
 public:
  enum class Kind {
    Take,
    Decline,    // the double-deal: leave the last coins of a chain or loop, to keep control
    Safe,       // offers nothing
    Sacrifice,  // opens a chain or a loop
  };

  struct Move {
    int string;
    Kind kind;
    int offered = 0;    // the coins that a sacrifice opens
    int ceiling = 127;  // the mover cannot gain more than this on the opponent from here on
  };

  explicit Coins(const Position& position);

  [[nodiscard]] int coins_left() const { return coins_left_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // Enough moves to include a best one. With a coin on offer that is one take, and then a decline
  // if there is one; otherwise the safe moves, and then one sacrifice a chain, smallest first.
  [[nodiscard]] std::vector<Move> moves() const;

  // Returns how many coins it takes.
  int cut(int string);
  void mend(int string);

 private:
  static constexpr int ground = arbiter::dots_and_boxes::largest.box_count();
  static constexpr int max_strings = arbiter::dots_and_boxes::largest.line_count();
  using Seen = std::array<bool, max_strings>;

  [[nodiscard]] int across(int string, int coin) const;
  [[nodiscard]] int next_string(int coin, int other_than = -1) const;
  [[nodiscard]] bool has_earlier_twin(int string) const;
  [[nodiscard]] std::vector<Move> takes() const;
  [[nodiscard]] Move sacrifice(int string, Seen& seen) const;

  int coin_count_;
  int string_count_;
  int coins_left_ = 0;
  std::uint64_t hash_ = 0;
  std::array<std::array<int, 2>, max_strings> ends_{};
  std::array<std::array<int, 4>, ground> strings_{};
  std::array<int, ground + 1> degree_{};
  std::array<bool, max_strings> is_cut_{};
};

}  // namespace boxer
