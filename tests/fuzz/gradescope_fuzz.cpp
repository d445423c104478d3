#include <string>

#include "exports/matching.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter::exports;
  const auto hand_ins = parse_gradescope_metadata(std::string(input), "/export");
  for (const HandIn& hand_in : hand_ins) require(hand_in.path.parent_path() == "/export");
  match_roster(hand_ins, roster_of(hand_ins));
}
