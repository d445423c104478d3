// The ways of playing that many students write without any help from each other.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include <arbiter/rules.hpp>

#include "tournament/similarity.hpp"

namespace arbiter::tournament {

// They are: the first legal move, the last, and minimax on the game's own score to a depth of 1 to
// 4, with ties broken in any way. Minimax is tried only in a game of two seats that hides nothing.
class TextbookPlay {
 public:
  TextbookPlay(const Rules& rules, OptionMap options)
      : rules_(rules), options_(std::move(options)) {}

  // The one that gives nearly all of these moves, or nothing.
  std::string name_of(const Choices& choices);

 private:
  using Moves = std::set<std::string>;

  [[nodiscard]] std::unique_ptr<State> position_after(const Line& line) const;
  double minimax(Line& line, Seat seat, int depth, double alpha, double beta);

  // Empty if the search would take too long.
  const Moves& best_moves(Line line, int depth);

  const Rules& rules_;
  OptionMap options_;
  std::map<std::pair<Line, int>, Moves> best_moves_;
  int nodes_left_ = 0;
};

}  // namespace arbiter::tournament
