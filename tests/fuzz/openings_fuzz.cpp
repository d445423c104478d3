#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "games/registry.hpp"
#include "tournament/openings.hpp"

void fuzz(std::string_view input) {
  const auto parse = [](std::string_view text) {
    return arbiter::tournament::parse_openings(text, arbiter::find_game(""), {}).lines;
  };
  const auto lines = parse(input);
  require(parse(arbiter::join(lines, "\n")) == lines);
}
