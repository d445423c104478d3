// Prints book.hpp: the best guess in each position of the optimal strategy that is too large to
// solve during a game.
#include <iostream>
#include <vector>

#include "solver.hpp"

namespace codebreaker {
namespace {

void print_from(Solver& solver, std::vector<Clue>& clues) {
  if (std::ssize(candidates(clues)) <= max_solved_at_once) return;
  const auto guess = solver.best_guess(clues);
  if (!guess) return;
  std::cout << "    {\"" << arbiter::join(arbiter::texts_of(clues), ",") << "\", \""
            << to_string(*guess) << "\"},\n";
  for (const Answer answer : arbiter::bagels::all_answers) {
    clues.push_back({*guess, answer});
    print_from(solver, clues);
    clues.pop_back();
  }
}

}  // namespace
}  // namespace codebreaker

int main() {
  std::cout << R"(// Written by codebreaker-derive. Do not edit.
#pragma once

#include <map>
#include <string_view>

namespace codebreaker {

// From the clues so far to the best guess.
// clang-format off
inline const std::map<std::string_view, std::string_view> book{
)";
  codebreaker::Solver solver;
  std::vector<codebreaker::Clue> clues;
  codebreaker::print_from(solver, clues);
  std::cout << "};\n// clang-format on\n\n}  // namespace codebreaker\n";
}
