#include <string>

#include <arbiter/text.hpp>

#include "entries/tournament_source.hpp"
#include "fuzz.hpp"
#include "games/shipped.hpp"

void fuzz(std::string_view input) {
  // These keys would read whatever files the input names.
  const std::string lower = arbiter::lower_case(input);
  if (lower.find("rubric") != std::string::npos || lower.find("openings") != std::string::npos ||
      lower.find("interface") != std::string::npos ||
      lower.find("submissions") != std::string::npos) {
    return;
  }
  const auto source =
      arbiter::tournament::parse_tournament_file(arbiter::shipped_games(), input, "/nowhere");
  require(source.completed().entries_size() >= source.spec.entries_size());
}
