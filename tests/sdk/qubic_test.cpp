#include <set>

#include <gmock/gmock.h>

#include <arbiter/qubic/position.hpp>

#include "sdk/playing.hpp"

namespace arbiter::qubic {
namespace {

TEST(Qubic, HasSeventySixDifferentLinesOfFour) {
  std::set<std::uint64_t> different;
  for (const Cells line : lines) {
    EXPECT_EQ(line.size(), 4);
    different.insert(line.bits);
  }
  EXPECT_EQ(different.size(), 76U);
}

TEST(Qubic, ADiagonalThroughTheCubeWins) {
  const auto state = testing_games::play("qubic", "1a1 1d1 1a2 2c2 1a3 3b3 2a1 4a4");
  EXPECT_EQ(state->mover().kind, Mover::Nobody);
  EXPECT_EQ(state->outcome().winner, Seat{1});
  EXPECT_EQ(state->scene(spectator).news, "O played 4a4 and completed 1d1 2c2 3b3 4a4.");
}

TEST(Qubic, ABlockedThreeIsNoWinningMove) {
  const auto winning = [](const char* moves) {
    const std::string view = testing_games::play("qubic", moves)->view(spectator);
    return texts_of(Position::parse(view).winning_moves());
  };
  EXPECT_THAT(winning("1a1 2a1 1a2 2b1 1a3 3c3"), testing::ElementsAre("1a4"));
  EXPECT_THAT(winning("1a1 2a1 1a2 2b1 1a3 1a4"), testing::IsEmpty());
}

}  // namespace
}  // namespace arbiter::qubic
