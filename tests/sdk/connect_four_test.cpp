#include <set>
#include <utility>

#include <gtest/gtest.h>

#include <arbiter/connect-four/position.hpp>

namespace arbiter::connect_four {
namespace {

Position after(std::string_view columns) {
  Position position;
  for (const char digit : columns) position = position.play({digit - '1'});
  return position;
}

TEST(ConnectFour, HasThePublishedNumberOfPositionsAtEachPly) {
  std::set<std::pair<Bitboard, Bitboard>> layer{{}};
  for (const std::size_t wanted : {7, 49, 238, 1120, 4263, 16422, 54859, 184275}) {
    for (const auto& [mine, theirs] : std::exchange(layer, {})) {
      const Position position{mine, theirs};
      if (position.is_over()) continue;
      for (const Column move : position.legal_moves()) {
        layer.emplace(theirs, position.play(move).theirs);
      }
    }
    EXPECT_EQ(layer.size(), wanted);
  }
}

TEST(ConnectFour, ALineMayLieInAnyDirectionButDoesNotWrap) {
  for (const std::string_view won : {"1212121", "1122334", "12233434474", "76655454414"}) {
    const Column last{won.back() - '1'};
    EXPECT_TRUE(after(won).is_lost()) << won;
    EXPECT_TRUE(after(won.substr(0, won.size() - 1)).winning_moves().contains(last)) << won;
  }
  EXPECT_FALSE(after("21217111171").is_lost());  // the top two of column 1 and the bottom two of 2
}

TEST(ConnectFour, TheViewKeepsItsText) {
  const std::string text = "board=-------------------------------O------XX-- mover=O";
  EXPECT_EQ(to_string(after("445")), text);
  EXPECT_EQ(Position::parse(text), after("445"));
}

}  // namespace
}  // namespace arbiter::connect_four
