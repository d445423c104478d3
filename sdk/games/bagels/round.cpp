#include "round.hpp"

#include <algorithm>
#include <numeric>

namespace arbiter::bagels {
namespace {

std::vector<Answer> possible_answers(std::span<const Clue> clues, Code guess) {
  const std::vector<Code> secrets = candidates(clues);
  std::vector<Answer> answers;
  for (const Answer answer : all_answers) {
    const auto gives_it = [&](Code secret) { return answer_to(guess, secret) == answer; };
    if (std::ranges::any_of(secrets, gives_it)) answers.push_back(answer);
  }
  return answers;
}

std::string numbered(int index, const Clue& clue) {
  return std::to_string(index + 1) + " (" + to_string(clue.guess) + ": " + to_string(clue.answer) +
         ")";
}

}  // namespace

std::vector<Answer> Round::corrections(int index) const {
  if (corrections_left == 0) return {};
  auto answers = possible_answers(std::span(clues).first(index), clues[index].guess);
  std::erase(answers, clues[index].answer);
  return answers;
}

// One who may correct can give a conflicting answer, so as to be shown the conflict.
std::vector<Answer> Round::legal_answers() const {
  if (!guess) return {};
  if (corrections_left > 0 && !doubted) return {all_answers.begin(), all_answers.end()};
  return possible_answers(clues, *guess);
}

std::string correction_text(int index, Answer answer) {
  return std::to_string(index + 1) + '=' + to_string(answer);
}

Conflict::Conflict(std::span<const Clue> clues, const Clue& latest) : indexes(clues.size()) {
  std::iota(indexes.begin(), indexes.end(), 0);
  const int count = static_cast<int>(clues.size());
  for (int spare = 0; spare < count; ++spare) {
    std::vector<Clue> rest{latest};
    for (const int index : indexes) {
      if (index != spare) rest.push_back(clues[index]);
    }
    if (candidates(rest).empty()) std::erase(indexes, spare);
  }
  std::vector<std::string> names;
  names.reserve(indexes.size());
  for (const int index : indexes) names.push_back(numbered(index, clues[index]));
  explanation = "answers " + join(names, ", ") + " and " + numbered(count, latest) +
                " conflict: they cannot " + (names.size() == 1 ? "both" : "all") + " be true";
}

}  // namespace arbiter::bagels
