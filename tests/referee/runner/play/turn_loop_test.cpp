#include "play/turn_loop.hpp"

#include <gmock/gmock.h>

#include "game/replay.hpp"
#include "games/shipped.hpp"
#include "referee/fake_players.hpp"

namespace arbiter {
namespace {

struct Observer final : GameObserver {
  explicit Observer(GamePlan plan)
      : game(rules_of(shipped_games(), plan.record), plan.record),
        players(std::move(plan.players)) {}

  const v1::GameRecord& play(AgentPool* pool = nullptr) {
    play_game(game, players, *this, pool);
    return game.record();
  }

  void begin() override { game.begin(); }
  bool after_move(const Answer& answer) override {
    told.push_back(answer.move);
    return told.size() < max_answers;
  }
  bool await_move(Seat seat) override {
    game.resign(seat);
    return true;
  }
  void failed(const Error& cause) override { game.interrupt(cause.what(), {}); }
  bool wait(std::span<pollfd> /*descriptors*/, Instant /*deadline*/) override {
    if (aborts) game.abort(spectator);
    throw Error(Error::Cancelled, "not wanted");
  }

  Game game;
  std::vector<PlayerHandle> players;
  std::vector<std::string> told;
  std::size_t max_answers = 1000;
  bool aborts = false;
};

TEST(TurnLoop, PlaysToTheEndAndTellsOfEachAnswer) {
  Observer observer(reversi_between(fake_player("a"), fake_player("b")));
  const v1::GameRecord& record = observer.play();
  verify(shipped_games(), record);
  std::vector<std::string> chosen;
  for (const v1::MoveRecord& move : record.moves()) {
    if (move.source() != v1::MOVE_SOURCE_FORCED) chosen.push_back(move.text());
  }
  EXPECT_EQ(record.result().ending(), v1::ENDING_FINISHED);
  EXPECT_EQ(observer.told, chosen);
  EXPECT_EQ(record.seats(1).log(), "started\n");
  EXPECT_GT(record.ended_ms(), 0);
}

TEST(TurnLoop, StopsWhenTheObserverSaysSoAndStartsNoAgentBeforeItsTurn) {
  Observer observer(reversi_between(fake_player("a"), fake_player("b")));
  observer.max_answers = 1;
  const v1::GameRecord& record = observer.play();
  EXPECT_EQ(record.moves_size(), 1);
  EXPECT_EQ(record.seats(1).log(), "");
}

TEST(TurnLoop, TheObserverCanAbortWhileAnAgentThinks) {
  Observer observer(reversi_between(fake_player("a"), fake_player("b", thinks_for_ever)));
  observer.aborts = true;
  const v1::GameRecord& record = observer.play();
  EXPECT_EQ(record.result().ending(), v1::ENDING_ABORTED);
  EXPECT_EQ(record.seats(1).log(), "started\n");
}

TEST(TurnLoop, AnErrorVoidsTheGameAndBlamesNobody) {
  Observer observer(reversi_between(fake_player("a"), fake_player("b", thinks_for_ever)));
  const v1::Result& result = observer.play().result();
  EXPECT_EQ(result.ending(), v1::ENDING_VOID);
  EXPECT_FALSE(result.has_loser());
}

TEST(TurnLoop, AnIllegalMoveForfeitsWithAReport) {
  const auto cheats = [](const Question&, Waiter&) { return Answer{.move = "a1"}; };
  Observer observer(reversi_between(fake_player("a"), fake_player("b", cheats)));
  const v1::Result& result = observer.play().result();
  EXPECT_EQ(result.ending(), v1::ENDING_ILLEGAL_MOVE);
  EXPECT_EQ(result.loser(), 1);
  EXPECT_THAT(result.fault().log_tail(), testing::HasSubstr("started"));
}

TEST(TurnLoop, ASeatWithNoAgentIsLeftToTheObserver) {
  Observer observer(reversi_between(fake_player("a"), nullptr));
  const v1::Result& result = observer.play().result();
  EXPECT_EQ(result.ending(), v1::ENDING_RESIGNED);
  EXPECT_EQ(result.loser(), 1);
}

TEST(TurnLoop, APoolKeepsAgentsForTheNextGame) {
  int made = 0;
  const PlayerHandle player = make_player({}, [&] {
    ++made;
    return std::make_unique<FakeAgent>(plays_at_random);
  });
  AgentPool pool;
  for (int game = 0; game < 3; ++game) Observer(reversi_between(player, player)).play(&pool);
  EXPECT_EQ(made, 2);
}

}  // namespace
}  // namespace arbiter
