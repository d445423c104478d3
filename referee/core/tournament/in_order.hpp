#pragma once

#include <map>
#include <utility>

namespace arbiter::tournament {

// Games end in any order, but a sequential test must see them in the order of their numbers, or it
// would stop at a different game with a different number of jobs. This holds each game back until
// those before it have been counted.
template <typename Result>
class InOrder {
 public:
  // Numbers start at 0. Calls `count(number, result)` for each game whose turn has come. `count`
  // returns whether the test is settled, after which no game is counted.
  template <typename Count>
  void add(int number, Result result, const Count& count) {
    early_.emplace(number, std::move(result));
    while (!settled_ && !early_.empty() && early_.begin()->first == next_) {
      settled_ = count(next_++, std::move(early_.extract(early_.begin()).mapped()));
    }
    if (settled_) early_.clear();
  }

  [[nodiscard]] bool settled() const { return settled_; }

 private:
  std::map<int, Result> early_;
  int next_ = 0;
  bool settled_ = false;
};

}  // namespace arbiter::tournament
