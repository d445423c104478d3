// LiveGame, as calls reach it through the GameManager, under a clock that only the test moves.
#include <atomic>

#include <gmock/gmock.h>

#include "errors/catch_error.hpp"
#include "game/time_control.hpp"
#include "games/shipped.hpp"
#include "live/game_manager.hpp"
#include "referee/fake_players.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

std::atomic<Instant> test_time{Instant(1000s)};
Instant test_clock() { return test_time; }

class LiveGameTest : public testing::Test {
 protected:
  // The person has the first seat.
  void open(const Behaviour& opponent, bool casual, const v1::TimeControl& clock = {}) {
    GamePlan plan = reversi_between(nullptr, fake_player("bot", opponent), clock);
    plan.record.set_casual(casual);
    SeatTokens tokens(TokenHashes(2));
    token = tokens.issue(Seat{0}).seat_token();
    id =
        games.open(std::move(plan), tokens, {.clock = test_clock, .caller = Caller{"here", "one"}});
    view();
  }

  // As a spectator, which is no sign of the person's presence.
  v1::GameView view() {
    v1::GameView seen;
    games.access_and_wait(id, "", [&](const GameAccess& access) { seen = access.view(false); });
    return seen;
  }

  void act(const std::function<void(Game&, Seat)>& action) {
    games.access_and_wait(id, token,
                          [&](const auto& access) { action(access.game, access.seat()); });
  }

  void move(const std::string& text) {
    games.access_and_wait(id, token, [&](const GameAccess& access) {
      access.game.move(access.seat(), access.game.record().turn(), text, access.timing);
    });
  }

  // In steps so short that the referee sees no stall.
  void pass(Duration time) {
    for (Duration passed{}; passed < time; passed += Stopwatch::poll_interval) {
      test_time = test_clock() + Stopwatch::poll_interval;
      view();
    }
  }

  v1::GameRecord stored() {
    return store.read([&](Database& database) { return load_game(database, id); });
  }

  v1::Result result() {
    wait_until([&] { return view().status() == v1::STATUS_OVER; });
    return stored().result();
  }

  Store store{in_memory};
  CoreBudget cores{2};
  GameManager games{
      shipped_games(), store, cores, {.open_games = 1, .seat_hold = 2s, .open_seat = 1s}};
  std::int64_t id = 0;
  std::string token;
};

using GameManagerTest = LiveGameTest;

TEST_F(LiveGameTest, AMoveIsStoredBeforeItIsAcknowledgedAndIsChargedItsTime) {
  open(thinks_for_ever, false, parse_clock("10"));
  pass(200ms);
  move("f5");
  ASSERT_EQ(stored().moves_size(), 1);
  EXPECT_EQ(stored().moves(0).charged_us(), 200'000);
}

TEST_F(LiveGameTest, AStallOfTheRefereeCostsThePersonNeitherTimeNorTheSeat) {
  open(thinks_for_ever, false, parse_clock("1"));
  test_time = test_clock() + 1min;
  view();
  move("f5");
  EXPECT_EQ(view().status(), v1::STATUS_PLAYING);
  EXPECT_LT(stored().moves(0).charged_us(), 1'000'000);
}

TEST_F(LiveGameTest, APersonWhoDoesNotMoveLosesOnTime) {
  open(plays_at_random, false, parse_clock("200ms"));
  pass(400ms);
  EXPECT_EQ(result().ending(), v1::ENDING_TIMEOUT);
  EXPECT_EQ(result().loser(), 0);
}

TEST_F(LiveGameTest, DroppingOutLosesARatedGameOnceTheHoldIsOver) {
  open(plays_at_random, false);
  pass(1980ms);
  EXPECT_EQ(view().status(), v1::STATUS_PLAYING);
  pass(20ms);
  EXPECT_EQ(result().reason(), "Ann dropped out");
}

TEST_F(LiveGameTest, DroppingOutOnlySuspendsACasualGame) {
  open(plays_at_random, true);
  pass(2s);
  wait_until([&] { return view().status() != v1::STATUS_PLAYING; });
  EXPECT_EQ(stored().status(), v1::STATUS_SUSPENDED);
}

TEST_F(LiveGameTest, AnUndoCancelsTheOpponentsThinkingAndFreesItsCore) {
  const auto job_gets_second_core = [&] {
    CoreBudget::Claim first(cores, Priority::OperatorJob);
    first.take_now();
    std::stop_source stop;
    stop.request_stop();
    return CoreBudget::Claim(cores, Priority::OperatorJob).wait_for_core(stop.get_token());
  };
  open(thinks_for_ever, true);
  move("f5");
  wait_until([&] { return !job_gets_second_core(); });
  act([](Game& game, Seat seat) { game.undo(seat); });
  wait_until(job_gets_second_core);
  EXPECT_EQ(view().status(), v1::STATUS_PLAYING);
  EXPECT_EQ(stored().moves_size(), 0);
}

TEST_F(LiveGameTest, TheRefereesOwnFailureSuspendsTheGame) {
  open([](const Question&, Waiter&) -> Answer { throw Error(Error::Failed, "no host"); }, false);
  move("f5");
  wait_until([&] { return view().status() != v1::STATUS_PLAYING; });
  EXPECT_EQ(stored().status(), v1::STATUS_SUSPENDED);
  EXPECT_EQ(stored().moves_size(), 1);
}

TEST_F(LiveGameTest, AnInvitationThatNobodyTakesUpIsCalledOff) {
  SeatTokens tokens(TokenHashes(2));
  tokens.invite(Seat{0});
  id = games.open(reversi_between(nullptr, fake_player("bot")), tokens, {.clock = test_clock});
  EXPECT_EQ(view().status(), v1::STATUS_WAITING);
  pass(1s);
  EXPECT_EQ(result().reason(), "Nobody came to play");
}

TEST_F(GameManagerTest, ItRefusesAWrongTokenAndAGameOverItsLimit) {
  open(plays_at_random, true);
  token = "wrong";
  EXPECT_EQ(catch_error([&] { move("f5"); }).value().kind(), Error::Denied);
  EXPECT_EQ(catch_error([&] { open(plays_at_random, true); }).value().kind(), Error::OverLimit);
}

TEST_F(GameManagerTest, TheOperatorsGamesHaveRoomWhenVisitorsHaveNone) {
  open(plays_at_random, true);
  const GamePlan plan = reversi_between(nullptr, fake_player("bot"));
  games.open(plan, SeatTokens(TokenHashes(2)));
  const auto of_a_job = games.add(plan.record);
  EXPECT_EQ(games.size(), 3U);
  of_a_job->discard();
  games.remove(of_a_job);
}

TEST_F(LiveGameTest, AVisitorsOpponentWaitsForACoreWhileTheGameAnswersCalls) {
  std::deque<CoreBudget::Claim> others;
  for (int claim = 0; claim < 8; ++claim) others.emplace_back(cores, Priority::LiveGame).take_now();
  open(plays_at_random, true);
  move("f5");
  wait_until([&] { return cores.waiting() == 1; });
  EXPECT_EQ(view().moves_size(), 1);
  act([](Game& game, Seat seat) { game.undo(seat); });
  wait_until([&] { return cores.waiting() == 0; });
  move("f5");
  others.pop_back();
  wait_until([&] { return view().moves_size() == 2; });
}

TEST_F(GameManagerTest, ClosingSuspendsItsGamesAndOpensNoMore) {
  open(thinks_for_ever, false);
  move("f5");
  games.close();
  EXPECT_EQ(stored().status(), v1::STATUS_SUSPENDED);
  EXPECT_THAT(games.summaries(), testing::IsEmpty());
  EXPECT_EQ(catch_error([&] { open(plays_at_random, true); }).value().kind(), Error::Unavailable);
}

TEST_F(GameManagerTest, ACallChangesAStoredGameOnceAndNeverOnTheWritersThread) {
  open(plays_at_random, true);
  games.close();
  std::thread::id writer;
  store.write_and_wait([&](Database&) { writer = std::this_thread::get_id(); });
  std::vector<std::thread::id> ran_on;
  act([&](Game& game, Seat seat) {
    ran_on.push_back(std::this_thread::get_id());
    game.resign(seat);
  });
  EXPECT_THAT(ran_on, testing::ElementsAre(testing::Ne(writer)));
  EXPECT_EQ(stored().result().ending(), v1::ENDING_RESIGNED);
  EXPECT_TRUE(store.read([](Database& all) { return find_profile(all, "Ann", "reversi", 9); }));
}

TEST_F(GameManagerTest, AStoredGameThatChangesDuringACallIsNotOverwritten) {
  open(plays_at_random, true);
  games.close();
  v1::GameRecord changed = stored();
  changed.set_sequence(changed.sequence() + 1);
  const auto failure = catch_error([&] {
    act([&](Game& game, Seat seat) {
      store.write_and_wait([&](Database& database) { save_game(database, changed); });
      game.resign(seat);
    });
  });
  EXPECT_EQ(failure.value().kind(), Error::Refused);
  EXPECT_EQ(stored().status(), v1::STATUS_SUSPENDED);
}

}  // namespace
}  // namespace arbiter
