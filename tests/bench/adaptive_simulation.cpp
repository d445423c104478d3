// People of fixed strength meet the adaptive opponent at a real referee, and the result is a table.
//
//   adaptive_simulation [GAMES]
#include <array>

#include <fmt/format.h>

#include <arbiter/reversi/board.hpp>
#include <arbiter/text.hpp>

#include "clients/terminal/play/home.hpp"
#include "ladder/search.hpp"

namespace {

using namespace arbiter;

// The games that a new player gets to find their level, which are not counted.
constexpr int settling_games = 50;

struct Played {
  int level = 0;
  double points = 0;
};

Played play_one(const play::Context& context, int strength, int number) {
  const std::uint64_t seed = strength * 1'000'000 + number;
  const play::PlayOptions wanted{.name = fmt::format("strength {}", strength),
                                 .role = number % 2 == 0 ? "black" : "white",
                                 .seed = seed};
  play::GameSession session(context, play::open_game(context, wanted));
  Random random(seed);
  while (play::await_turn(session)) {
    const auto position = reversi::Board::parse(session.view().view()).position;
    session.move(to_string(ladder::best_move(position, ladder::Level::numbered(strength), random)));
  }
  const v1::GameView& end = session.view();
  const bool won = end.result().has_winner() && end.result().winner() == end.viewer();
  return {end.level(), end.result().has_winner() ? double(won) : 0.5};
}

void simulate(const play::Context& context, int strength, int games) {
  std::array<int, 9> at_level{};
  double levels = 0;
  double points = 0;
  for (int number = 0; number < settling_games + games; ++number) {
    const Played played = play_one(context, strength, number);
    if (number < settling_games) continue;
    ++at_level.at(played.level - 1);
    levels += played.level;
    points += played.points;
  }
  fmt::print("| {} | {:.1f} | {:.1f}% |", strength, levels / games, 100 * points / games);
  for (const int count : at_level) fmt::print(" {} |", count);
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) try {
  const int games = argc > 1 ? parse_number<int>(argv[1]).value_or(0) : 400;
  if (games < 1) {
    fmt::print(stderr, "usage: adaptive_simulation [GAMES]\n");
    return 2;
  }
  const ScratchFolder folder;
  const play::Home home(folder.path() / "arbiter.db");
  fmt::print("| Strength | Mean level | Score | At 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n");
  fmt::print("|---|---|---|---|---|---|---|---|---|---|---|---|\n");
  for (const int strength : {2, 5, 8}) simulate(home.context, strength, games);
} catch (const Error& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
