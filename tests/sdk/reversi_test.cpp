#include <array>
#include <cstdint>

#include <gmock/gmock.h>

#include <arbiter/reversi/board.hpp>

#include "games/shipped.hpp"

namespace arbiter::reversi {
namespace {

using testing::ElementsAre;

std::uint64_t perft(Position position, int depth) {
  if (depth == 0 || position.is_over()) return 1;
  const Squares moves = position.legal_moves();
  if (moves.empty()) return perft(position.pass(), depth - 1);
  if (depth == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const Square move : moves) leaves += perft(position.play(move), depth - 1);
  return leaves;
}

std::unique_ptr<State> after(std::string_view moves) {
  auto state = start_game(shipped_games().find("reversi"));
  for (const std::string_view move : split(moves)) state->apply(move);
  return state;
}

TEST(Reversi, PerftMatchesThePublishedCounts) {
  const std::array<std::uint64_t, 9> counts{4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288};
  int depth = 0;
  for (const std::uint64_t count : counts) EXPECT_EQ(perft(Position::start(), ++depth), count);
}

TEST(Reversi, EitherColourMayMoveFirst) {
  EXPECT_THAT(after("")->legal_moves(), ElementsAre("d3", "c4", "f5", "e6"));
  const auto white = start_game(shipped_games().find("reversi"), {{"first", "white"}});
  EXPECT_EQ(white->mover().seat, Seat{1});
  EXPECT_THAT(white->legal_moves(), ElementsAre("e3", "f4", "c5", "d6"));
}

TEST(Reversi, APlayerWithNoMoveIsForcedToPass) {
  const auto state = after("c4 c3 c2 b2 e6 c1 a1 a3");
  EXPECT_EQ(state->mover().kind, Mover::Forced);
  EXPECT_EQ(state->mover().seat, Seat{0});
  EXPECT_THAT(state->legal_moves(), ElementsAre("pass"));
}

TEST(Reversi, AWipeOutGivesTheEmptySquaresToTheWinner) {
  const auto state = after("d3 c3 b3 d2 e1 d6 d7 e3 f4");
  EXPECT_EQ(state->mover().kind, Mover::Nobody);
  EXPECT_THAT(state->outcome().scores, ElementsAre(64, 0));
  EXPECT_EQ(state->outcome().winner, Seat{0});
}

TEST(Reversi, AnIllegalMoveIsRefusedAndChangesNothing) {
  const auto state = after("F5");
  const std::string before = state->view(spectator);
  for (const char* move : {"f5", "a1", "i9", "", "pass"}) EXPECT_THROW(state->apply(move), Error);
  EXPECT_EQ(state->view(spectator), before);
  EXPECT_EQ(to_string(Board::parse(before)), before);
}

}  // namespace
}  // namespace arbiter::reversi
