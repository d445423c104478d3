#include <algorithm>

#include "fuzz.hpp"
#include "notation/problems.hpp"

void fuzz(std::string_view input) {
  for (const auto& problem : arbiter::notation::parse_problems(input)) {
    const auto position = problem.board.position;
    require((position.mine & position.theirs) == 0 && position.empties().size() <= 60);
    require(std::ranges::is_sorted(problem.scores, std::greater{},
                                   &arbiter::notation::ScoredMove::score));
  }
}
