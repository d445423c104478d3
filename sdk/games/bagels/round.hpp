// The referee's side of Bagels.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <arbiter/bagels/view.hpp>
#include <arbiter/rules.hpp>

namespace arbiter::bagels {

inline constexpr int most_corrections = 20;  // in one round

struct Round {
  std::vector<Clue> clues;        // they can all be true
  std::optional<Code> guess;      // waits for its answer
  std::optional<Answer> doubted;  // was given to `guess`, and conflicts with `clues`
  int corrections_left = 0;

  [[nodiscard]] bool is_found() const { return !clues.empty() && clues.back().answer.is_found(); }
  [[nodiscard]] bool is_over() const { return is_found() || std::ssize(clues) == most_guesses; }

  // What the responder scores: a point a guess, and one more if the secret was never found.
  [[nodiscard]] int points() const {
    return static_cast<int>(clues.size()) + (is_over() && !is_found() ? 1 : 0);
  }

  // What the answer with that index, from 0, may be changed to.
  [[nodiscard]] std::vector<Answer> corrections(int index) const;
  [[nodiscard]] std::vector<Answer> legal_answers() const;
};

// A move that changes an earlier answer, such as "2=PF".
std::string correction_text(int index, Answer answer);

// Which of `clues` cannot be true together with `latest`, with none named needlessly.
struct Conflict {
  Conflict(std::span<const Clue> clues, const Clue& latest);

  std::vector<int> indexes;
  std::string explanation;
};

// For a round that ended unsolved. The referee is never told the secret, so this is all it knows.
std::string what_fits(const Round& round);

// `rounds` are those that have begun. `par` is set in a game of one round.
scene::Scene draw_scene(std::span<const Round> rounds, std::optional<int> par, bool to_move);

}  // namespace arbiter::bagels
