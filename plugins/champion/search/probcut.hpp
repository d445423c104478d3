#pragma once

#include <array>
#include <cstdint>

#include "champion/eval/error_model.hpp"
#include "champion/search/reach.hpp"

namespace arbiter::champion {

// Multi-ProbCut: if a shallow search misses the window by more than a margin, the deep search
// probably would too, and is skipped.
class ProbCut {
 public:
  explicit ProbCut(const ErrorModel& errors);

  // About half the depth, and of the same parity; 0 stands for the network's own estimate.
  static constexpr int probe_depth(int depth) { return depth < 3 ? 0 : depth / 4 * 2 + depth % 2; }

  struct Margins {
    std::int16_t probe;
    std::int16_t estimate;  // For trusting the estimate with no probe at all.
  };

  [[nodiscard]] Margins margins(int empties, Reach reach) const {
    return margins_[reach.caution][empties][reach.depth];
  }

 private:
  std::array<std::array<std::array<Margins, square_count>, square_count>, full_caution> margins_{};
};

}  // namespace arbiter::champion
