#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "coins.hpp"

namespace boxer {

// A gain is the coins that the mover takes from here on, less those that the opponent takes.

// The gain if both sides always make the first of Coins::moves, but decline when that pays.
int rough_gain(Coins& coins);

// Searches to the end of the game. What it learns holds for later turns on the same board.
class Solver {
 public:
  struct Verdict {
    int string;
    int gain;  // sure to be reached
  };

  // The first of `moves` with the best gain. It asks first whether `wanted` can be reached, so that
  // if it must stop early it may still know a move that wins.
  std::optional<Verdict> solve(Coins coins, std::span<const Coins::Move> moves, int wanted,
                               std::function<bool()> should_stop);

  // The positions that the last call searched.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  struct Bounds {
    std::uint64_t check : 48;
    std::int64_t least : 8;
    std::int64_t most : 8;
  };

  bool reaches(Coins& coins, int gain);
  std::optional<int> move_reaching(Coins& coins, std::span<const Coins::Move> moves, int gain);

  std::vector<Bounds> known_ = std::vector<Bounds>(1U << 19U);
  std::function<bool()> should_stop_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace boxer
