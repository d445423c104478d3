#include "champion/tool/problems.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  for (const auto& problem : arbiter::champion::parse_problems(input)) {
    require((problem.board.own & problem.board.rival) == 0 && problem.board.empties() <= 60);
  }
}
