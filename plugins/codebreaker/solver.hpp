#pragma once

#include <array>
#include <bitset>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <arbiter/bagels/view.hpp>

namespace codebreaker {

using arbiter::bagels::Answer;
using arbiter::bagels::Clue;
using arbiter::bagels::Code;

inline constexpr int guaranteed_guesses = 6;

// A position with more candidates than this takes too long to solve during a game.
inline constexpr int max_solved_at_once = 10;

// Finds, by branch and bound, the guess with the least total of guesses over all the candidates,
// among the strategies that never need more than `guaranteed_guesses`.
class Solver {
 public:
  // Empty if no strategy keeps the guarantee after these clues.
  std::optional<Code> best_guess(std::span<const Clue> clues);

 private:
  using Digits = std::bitset<10>;

  struct Position {
    std::vector<Code> secrets;
    int guesses_left;
    Digits tried;
  };

  struct Plan {
    int total;  // without a guess, only a lower bound
    std::optional<Code> guess{};
  };

  // Each is exact if it is under `cutoff`, and otherwise a lower bound of at least `cutoff`.
  Plan solve(const Position& position, int cutoff);
  int total_after(const Position& position, Code guess, int least, int cutoff);

  std::map<std::string, Plan> known_;
};

// The guess whose answer tells the most, looking no further. A candidate wins a tie.
Code most_telling_guess(std::span<const Code> secrets);

// The answer that leaves the most candidates.
Answer least_helpful_answer(Code guess, std::span<const Code> secrets);

}  // namespace codebreaker
