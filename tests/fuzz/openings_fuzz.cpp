#include <arbiter/text.hpp>

#include "fuzz.hpp"
#include "games/shipped.hpp"
#include "tournament/openings.hpp"

void fuzz(std::string_view input) {
  const auto parse = [](std::string_view text) {
    return arbiter::tournament::parse_openings(text, arbiter::shipped_games().find(""), {}).lines;
  };
  auto lines = parse(input);
  // In a file a name needs no mark, and # begins a comment.
  for (std::string& line : lines) line = line.substr(0, line.find(" # "));
  require(parse(arbiter::join(lines, "\n")) == lines);
}
