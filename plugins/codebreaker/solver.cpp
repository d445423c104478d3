#include "solver.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace codebreaker {
namespace {

using arbiter::bagels::all_answers;
using arbiter::bagels::all_codes;

constexpr int impossible = 100'000;

// Secrets are grouped by the answer that they give to a guess.
constexpr int group_of(Answer answer) { return answer.fermis * 4 + answer.picos; }
constexpr int found = group_of({.fermis = 3});
using GroupSizes = std::array<int, found + 1>;

GroupSizes group_sizes(Code guess, std::span<const Code> secrets) {
  GroupSizes sizes{};
  for (const Code secret : secrets) ++sizes[group_of(answer_to(guess, secret))];
  return sizes;
}

// Eight answers to a guess do not end the game, so the nth guess can find 8^(n-1) secrets at most.
constexpr int least_total(int secrets, int guesses_left) {
  int total = 0;
  for (int reach = 1; secrets > 0; reach *= 8) {
    if (--guesses_left < 0) return impossible;
    total += secrets;
    secrets -= reach;
  }
  return total;
}

// Digits that no guess has had are interchangeable, so they are brought in lowest first.
bool is_canonical(Code guess, std::bitset<10> tried) {
  int lowest = 0;
  for (const int digit : guess.digits) {
    if (tried[digit]) continue;
    while (tried[lowest]) ++lowest;
    if (digit != lowest++) return false;
  }
  return true;
}

std::bitset<10> with_digits(std::bitset<10> digits, Code guess) {
  for (const int digit : guess.digits) digits.set(digit);
  return digits;
}

struct Option {
  Code guess;
  int least;
};

// The guesses that tell something, the most promising first.
std::vector<Option> options(std::span<const Code> secrets, int guesses_left,
                            std::bitset<10> tried) {
  const int count = static_cast<int>(secrets.size());
  std::vector<Option> result;
  for (const Code guess : all_codes) {
    if (!is_canonical(guess, tried)) continue;
    const GroupSizes sizes = group_sizes(guess, secrets);
    if (std::ranges::max(sizes) == count) continue;
    int least = count;
    for (const int size : std::span(sizes).first(found)) {
      least += least_total(size, guesses_left - 1);
    }
    if (least == least_total(count, guesses_left) && least < 2 * count) return {{guess, least}};
    result.push_back({guess, least});
  }
  std::ranges::stable_sort(result, {}, &Option::least);
  return result;
}

}  // namespace

std::optional<Code> Solver::best_guess(std::span<const Clue> clues) {
  Position position{candidates(clues), guaranteed_guesses - static_cast<int>(clues.size()), {}};
  for (const Clue& clue : clues) position.tried = with_digits(position.tried, clue.guess);
  return solve(position, impossible).guess;
}

Solver::Plan Solver::solve(const Position& position, int cutoff) {
  const int count = static_cast<int>(position.secrets.size());
  const int least = least_total(count, position.guesses_left);
  if (count == 0 || least >= cutoff) return {least};
  if (count <= 2) return {least, position.secrets.front()};

  std::string key = std::to_string(position.guesses_left);
  for (const Code secret : position.secrets) key += to_string(secret);
  Plan& known = known_.try_emplace(key, Plan{least}).first->second;
  if (known.guess || known.total >= cutoff) return known;

  Plan best{cutoff};
  for (const Option& option : options(position.secrets, position.guesses_left, position.tried)) {
    if (option.least >= best.total) break;
    const int total = total_after(position, option.guess, option.least, best.total);
    if (total < best.total) best = {total, option.guess};
  }
  return known = best;
}

int Solver::total_after(const Position& position, Code guess, int least, int cutoff) {
  std::array<std::vector<Code>, found + 1> groups;
  for (const Code secret : position.secrets) {
    groups[group_of(answer_to(guess, secret))].push_back(secret);
  }
  int total = least;
  for (std::vector<Code>& group : std::span(groups).first(found)) {
    const int others =
        total - least_total(static_cast<int>(group.size()), position.guesses_left - 1);
    const Position next{std::move(group), position.guesses_left - 1,
                        with_digits(position.tried, guess)};
    total = others + solve(next, cutoff - others).total;
    if (total >= cutoff) break;
  }
  return total;
}

Code most_telling_guess(std::span<const Code> secrets) {
  Code best;
  double min_doubt = impossible;
  for (const Code guess : all_codes) {
    const GroupSizes sizes = group_sizes(guess, secrets);
    double doubt = -sizes[found];
    for (const int size : sizes) doubt += size > 1 ? size * std::log2(size) : 0;
    if (doubt >= min_doubt) continue;
    best = guess;
    min_doubt = doubt;
  }
  return best;
}

Answer least_helpful_answer(Code guess, std::span<const Code> secrets) {
  const GroupSizes sizes = group_sizes(guess, secrets);
  // A tie goes to the first answer, and "found" comes last.
  return std::ranges::max(all_answers, {}, [&](Answer answer) { return sizes[group_of(answer)]; });
}

}  // namespace codebreaker
