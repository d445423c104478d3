// A parameter of `arbiter tune`. Whatever is accepted gives only values in its range.
#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "stats/spsa.hpp"

void fuzz(std::string_view input) {
  using namespace arbiter;
  const v1::Parameter parameter = stats::parse_parameter(input);
  constexpr int pairs = 6;
  stats::Spsa spsa({parameter}, pairs, 2, input.size());
  for (int pair = 0; pair < pairs; ++pair) {
    for (const OptionMap& side : spsa.sides(pair)) {
      const std::string& text = side.at(parameter.key());
      const auto value = parse_number<double>(text);
      require(value && *value >= parameter.low() && *value <= parameter.high());
      require(!parameter.integer() || parse_number<int>(text).has_value());
    }
    spsa.add(pair % 5 - 2);
  }
}
