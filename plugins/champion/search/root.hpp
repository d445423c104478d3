#pragma once

#include <vector>

#include "champion/kernels/kernel.hpp"

namespace arbiter::champion {

// The moves of the position being thought about, kept best first from one iteration to the next.
// If the team is stopped during an iteration, what was proved until then is kept.
class Root {
 public:
  Root(Board board, const Kernel& kernel, Worker& worker, const Team& team);

  void find_best(Reach reach);
  void score_all(Reach reach);

  [[nodiscard]] const std::vector<Choice>& moves() const { return moves_; }

 private:
  Score search_move(int square, Window window, Reach reach);
  Score search_moves(Window window, Reach reach);

  // Calls `search` with a narrow window around `guess`, moving it until the score falls inside.
  template <class Search>
  Score aspire(Score guess, Reach reach, Search search);

  Board board_;
  const Kernel& kernel_;
  Worker& worker_;
  const Team& team_;
  std::vector<Choice> moves_;
};

// The iterations that lead up to a depth: midgame searches, and then, if that depth reaches the
// end of the game, searches to the end with growing caution.
std::vector<Reach> plan_iterations(int empties, int depth, bool is_timed);

}  // namespace arbiter::champion
