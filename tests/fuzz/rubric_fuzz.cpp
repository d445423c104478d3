#include "entries/rubric_file.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const auto rubric = arbiter::tournament::parse_rubric(input, "/nowhere/rubric.toml");
  require(rubric.build_points() >= 0 && rubric.extra_games() >= 0);
  for (const auto& threshold : rubric.scores()) {
    require(threshold.percent() > 0 && threshold.percent() <= 100 && threshold.points() >= 0);
  }
}
