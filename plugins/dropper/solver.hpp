// Finds the score of a position under perfect play, by asking again and again whether it reaches
// some value.
#pragma once

#include <cstdint>
#include <vector>

#include "moves.hpp"

namespace dropper {

// What has been proved of the mover's final lead.
struct Bounds {
  int low = 0;
  int high = 0;
  Column move;  // one that is sure of `low`, unless the game is over

  [[nodiscard]] bool is_exact() const { return low == high; }
};

// It remembers what it proves, so a search that ran out of effort is quickly taken up again.
class Solver {
 public:
  Solver();

  Bounds solve(Position position, Effort& effort);

 private:
  struct Entry {
    std::uint64_t key : 50;
    std::int64_t low : 7;
    std::int64_t high : 7;
  };

  bool reaches(Position position, int disc_count, int target, Effort& effort);
  Entry& entry_of(Position position);

  std::vector<Entry> table_;
};

}  // namespace dropper
