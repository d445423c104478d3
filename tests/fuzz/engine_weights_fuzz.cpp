#include "champion/engine.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::champion;
  const Weights weights = Weights::decode(input);
  const Verdict verdict =
      Engine(weights, {.hash_megabytes = 1}).choose(opening_board, {.depth = 3});
  require(opening_board.position().legal_moves().contains({verdict.best().square}));
}
