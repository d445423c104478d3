// The first line is a game and its options as key=value words. Each other line is a move, or empty
// for a random one.
#include <algorithm>
#include <sstream>
#include <string>

#include "fuzz.hpp"
#include "games/shipped.hpp"

namespace {

std::unique_ptr<arbiter::State> start(std::string_view line) {
  const auto words = arbiter::split(line, " =");
  arbiter::OptionMap options;
  for (std::size_t key = 1; key + 1 < words.size(); key += 2) {
    options.emplace(words[key], words[key + 1]);
  }
  return start_game(arbiter::shipped_games().find(words.empty() ? "" : words[0]), options);
}

}  // namespace

void fuzz(std::string_view input) {
  using arbiter::Mover;
  std::istringstream lines{std::string(input)};
  std::string line;
  std::getline(lines, line);
  const auto state = start(line);
  arbiter::Random random(input.size());
  while (state->mover().kind != Mover::Nobody && std::getline(lines, line)) {
    const bool is_draw = state->mover().kind == Mover::Chance;
    const auto legal = is_draw ? std::vector{state->draw(random)} : state->legal_moves();
    const arbiter::Seat seat = state->mover().seat;
    const std::string before = state->view(seat);
    try {
      const std::string played = state->apply(line.empty() ? random.pick(legal) : line).text;
      require(is_draw || std::ranges::count(legal, played) == 1);
    } catch (const arbiter::Error&) {
      require(!line.empty() && state->view(seat) == before);
    }
    require(!state->scene(seat).panels.empty() || state->mover().kind == Mover::Chance);
  }
}
