#include "game/people_scenes.hpp"

#include <gmock/gmock.h>

#include "game/new_game.hpp"
#include "games/shipped.hpp"

namespace arbiter {
namespace {

using testing::HasSubstr;
using testing::Not;

// A name with a colon is a program's.
Game game_between(const std::string& name, const std::vector<std::string>& players,
                  const std::vector<std::string>& opening = {}, bool casual = false) {
  const Rules& rules = shipped_games().find(name);
  v1::GameRecord record = new_game(rules, {}, opening);
  for (const std::string& player : players) {
    const bool hosted = player.find(':') != std::string::npos;
    add_caller_seat(record, player, hosted ? v1::SEAT_KIND_HOSTED : v1::SEAT_KIND_PERSON, {});
  }
  record.set_casual(casual);
  Game game(rules, record);
  game.begin();
  return game;
}

std::string news_after_f5(const std::vector<std::string>& players, Viewer viewer,
                          bool casual = false) {
  const std::string news =
      scene_for(game_between("reversi", players, {"f5"}, casual), viewer).news();
  return news.substr(0, news.find(" played"));
}

TEST(PeopleScenes, TheNewsSaysYouOrAName) {
  EXPECT_EQ(news_after_f5({"ada", "bob"}, Seat{0}), "You");
  EXPECT_EQ(news_after_f5({"ada", "bob"}, Seat{1}), "ada");
  EXPECT_EQ(news_after_f5({"White", "bob"}, spectator), "White");
}

TEST(PeopleScenes, TwoPeopleAtOneKeyboardAreBothNamed) {
  EXPECT_EQ(news_after_f5({"ada", "bob"}, Seat{0}, true), "ada");
}

TEST(PeopleScenes, ASeatKeepsItsOwnNameWhereThePlayersWouldNotTellThemApart) {
  EXPECT_EQ(news_after_f5({"", "bob"}, spectator), "Black");
  EXPECT_EQ(news_after_f5({"ladder:level=1", "ladder:level=2"}, spectator), "Black");
}

TEST(PeopleScenes, AProgramsOptionsAreLeftOut) {
  EXPECT_EQ(news_after_f5({"gtp:cmd=/home/ada/engine", "bob"}, spectator), "gtp");
}

TEST(PeopleScenes, AResignationOpensTheSecretsToEveryone) {
  Game game = game_between("battleship", {"ada", "bob"}, {"a1-e1"});
  EXPECT_THAT(scene_for(game, spectator).DebugString(), Not(HasSubstr("PIECE_SHIP")));
  game.resign(Seat{1});
  EXPECT_THAT(scene_for(game, spectator).DebugString(), HasSubstr("PIECE_SHIP"));
}

TEST(PeopleScenes, EveryRoundOfBlackjackButTheLastIsAPauseExactlyOnce) {
  Game game = game_between("blackjack", {"ada"});
  int rounds = 0;
  while (true) {
    for (const v1::Pause& pause : pauses_for(game, Seat{0})) {
      EXPECT_THAT(pause.scene().news(), HasSubstr("Round " + std::to_string(++rounds) + ":"));
    }
    if (game.is_over()) break;
    game.move(Seat{0}, game.record().turn(), "hit", {});
  }
  EXPECT_EQ(rounds, 99);
}

TEST(PeopleScenes, NoPauseHidesAResignation) {
  Game game = game_between("blackjack", {"ada"});
  game.move(Seat{0}, game.record().turn(), "stand", {});
  ASSERT_FALSE(pauses_for(game, Seat{0}).empty());
  game.resign(Seat{0});
  EXPECT_TRUE(pauses_for(game, Seat{0}).empty());
}

}  // namespace
}  // namespace arbiter
