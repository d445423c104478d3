#include <cmath>

#include <gtest/gtest.h>

#include "cubist/search.hpp"

namespace cubist {
namespace {

// Whether the first move wins by threes alone when the opponent blocks each.
bool wins_by_force(Search& search, Position position, Cell move) {
  while (true) {
    const Position threatened = position.play(move);
    const Cells threats = threatened.swapped().winning_moves();
    if (threats.empty() || !threatened.winning_moves().empty()) return false;
    if (threats.size() > 1) return true;
    position = threatened.play(*threats.begin());
    const auto next = search.forcing_win(position, position.swapped().winning_moves());
    if (!next) return false;
    move = *next;
  }
}

TEST(Cubist, EveryForcingWinThatItFindsCanBePlayedOut) {
  arbiter::Random random(1);
  Search search([] { return false; });
  int wins = 0;
  for (int game = 0; game < 200; ++game) {
    for (Position position; !urgent_move(position);) {
      if (const auto move = search.forcing_win(position)) {
        ++wins;
        EXPECT_TRUE(wins_by_force(search, position, *move)) << to_string(position);
      }
      position = position.play(random.pick(position.empties()));
    }
  }
  EXPECT_GT(wins, 100);
}

TEST(Cubist, ScoresInTheGamesOwnPoints) {
  arbiter::Random random(3);
  const auto lead_in = [&](Position position) {
    Search search([checks = 0]() mutable { return ++checks > 20; });
    search.best_move(position, random);
    return search.expected_lead().value_or(2);
  };
  EXPECT_LT(std::abs(lead_in(Position{})), 0.5);
  // 1a1 would make two lines of three.
  Position fork;
  for (const char* move : {"1b1", "2d2", "1c1", "3b4", "1a2", "4c1", "1a3", "2c4"}) {
    fork = fork.play(Cell::parse(move).value_or(Cell{}));
  }
  EXPECT_EQ(lead_in(fork), 1);
}

TEST(Cubist, BeatsAPlayerThatLooksTwoMovesAhead) {
  arbiter::Random random(2);
  int wins = 0;
  for (int game = 0; game < 6; ++game) {
    Position position;
    bool searcher_moves = game % 2 == 0;
    for (; !position.is_over(); searcher_moves = !searcher_moves) {
      Search search([checks = 0]() mutable { return ++checks > 2000; });
      position = position.play(searcher_moves ? search.best_move(position, random)
                                              : two_ply_move(position, random));
    }
    wins += position.is_lost() && !searcher_moves ? 1 : 0;
  }
  EXPECT_EQ(wins, 6);
}

}  // namespace
}  // namespace cubist
