#include <gmock/gmock.h>

#include <arbiter/battleship/view.hpp>

#include "sdk/playing.hpp"

namespace arbiter::battleship {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing_games::play;
using testing_games::refusal;

const std::string fleets = "a1-e1 a2-d2 a3-c3 a4-c4 a5-b5 a1-a5 b1-b4 c1-c3 d1-d3 j9-j10 ";

TEST(Battleship, AShipIsPlacedUnderCoverByItsEnds) {
  const auto state = play("battleship", "");
  EXPECT_EQ(state->legal_moves().size(), 120U);
  const Played played = state->apply("E1 A1");
  EXPECT_EQ(played.text, "a1-e1");
  EXPECT_EQ(played.cover, "ship");
  EXPECT_THAT(refusal(*state, "b1-b4"), HasSubstr("overlaps"));
  for (const char* move : {"a2-e2", "a2-d5", "h2-k2", "a2"}) {
    EXPECT_THAT(refusal(*state, move), HasSubstr("a ship of 4")) << move;
  }
}

TEST(Battleship, ShotsMissHitAndSink) {
  const auto state = play("battleship", fleets + "j9 j1");
  EXPECT_EQ(state->scene(Seat{0}).news, "First fired at j9: hit. Second fired at j1: miss.");
  EXPECT_THAT(refusal(*state, "j9"), HasSubstr("already tried"));
  state->apply("j10");
  const Sea sea = View::parse(state->view(Seat{0})).target();
  EXPECT_THAT(texts_of(sea.sunk), ElementsAre("j9-j10"));
  EXPECT_THAT(sea.afloat(), ElementsAre(5, 4, 3, 3));
  EXPECT_TRUE(sea.hits.none());
}

TEST(Battleship, TheFirstToSinkTheWholeFleetWins) {
  const auto state = play("battleship", fleets);
  Square reply{square_count};
  for (const auto shot : split("a1 a2 a3 a4 a5 b1 b2 b3 b4 c1 c2 c3 d1 d2 d3 j9")) {
    state->apply(shot);
    state->apply(to_string(Square{--reply.index}));
  }
  EXPECT_EQ(state->outcome().winner, std::nullopt);
  state->apply("j10");
  EXPECT_THAT(state->outcome().scores, ElementsAre(17, 0));
  EXPECT_EQ(state->outcome().winner, Seat{0});
}

}  // namespace
}  // namespace arbiter::battleship
