// A test's bounds, and after a space three or five counts to put to it.
#include <cmath>
#include <vector>

#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "stats/comparison.hpp"
#include "stats/sprt.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter;
  const std::string_view bounds = input.substr(0, input.find(' '));
  std::vector<std::int64_t> counts;
  for (const std::string_view word : split(input.substr(bounds.size()), " ,\n")) {
    counts.push_back(parse_number<unsigned>(word).value_or(0) % 1'000'000'001);
  }
  counts.resize(counts.size() > 3 ? 5 : 3);
  for (const auto model : {v1::ELO_MODEL_LOGISTIC, v1::ELO_MODEL_NORMALIZED}) {
    const v1::Comparison found = stats::compare(counts, stats::parse_sprt(bounds, model));
    require(std::isfinite(found.llr() + found.elo() + found.error() + found.los()));
  }
}
