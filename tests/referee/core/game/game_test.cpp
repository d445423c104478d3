#include "game/game.hpp"

#include <gmock/gmock.h>

#include "game/fault_report.hpp"
#include "game/replay.hpp"
#include "game/stopwatch.hpp"
#include "game/time_control.hpp"
#include "games/shipped.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Seat black{0};
constexpr Seat white{1};

Game begun(v1::SeatKind black_kind, const v1::TimeControl& clock = {}) {
  v1::GameRecord record = blank_record(shipped_games().find("reversi"), {});
  for (const v1::SeatKind kind : {black_kind, v1::SEAT_KIND_HOSTED}) {
    v1::SeatRecord& seat = *record.add_seats();
    seat.set_kind(kind);
    seat.set_player("/my bots/a.so");
    *seat.mutable_clock() = clock;
  }
  record.set_casual(black_kind == v1::SEAT_KIND_PERSON);
  Game game(shipped_games().find("reversi"), record);
  game.begin();
  return game;
}

v1::TimeControl each_move(Duration limit) {
  v1::TimeControl clock;
  clock.set_move_limit_us(limit.count());
  return clock;
}

void play(Game& game, std::string_view moves) {
  for (const std::string_view move : split(moves)) game.judge({std::string(move)});
}

TEST(Game, TheBankLosesWhatAMoveTookAndGainsTheIncrement) {
  Game game = begun(v1::SEAT_KIND_HOSTED, parse_clock("10+0.1"));
  game.judge({"f5", {.charged = 3s}});
  EXPECT_EQ(game.budget(black).bank, 7100ms);
  EXPECT_EQ(game.budget(white).bank, 10s);
}

TEST(Game, AMoveMayUseItsWholeAllowanceButNoMore) {
  Game game = begun(v1::SEAT_KIND_HOSTED, each_move(20ms));
  game.judge({"f5", {.charged = 20ms, .wall = 5s}});
  ASSERT_TRUE(game.is_playing());
  game.judge({"d6", {.charged = 20001us}});
  EXPECT_EQ(game.record().result().ending(), v1::ENDING_TIMEOUT);
  EXPECT_EQ(game.record().result().winner(), black.index);
  EXPECT_EQ(game.record().moves_size(), 1);
}

TEST(Game, TheBestMoveSoFarIsPlayedAtTheDeadline) {
  Game game = begun(v1::SEAT_KIND_HOSTED, each_move(20ms));
  game.judge({.move = "f5", .timing = {.charged = 21ms}, .at_deadline = true});
  EXPECT_TRUE(game.is_playing());
  EXPECT_EQ(game.record().moves(0).source(), v1::MOVE_SOURCE_DEADLINE);
}

TEST(Game, AForcedPassIsRecordedAndEarnsNoIncrement) {
  Game game = begun(v1::SEAT_KIND_HOSTED, parse_clock("10+1"));
  play(game, "c4 c3 c2 b2 e6 c1 a1 a3");
  EXPECT_EQ(game.to_move(), white);
  EXPECT_EQ(game.record().moves(8).source(), v1::MOVE_SOURCE_FORCED);
  EXPECT_EQ(game.question().history.back(), "pass");
  EXPECT_EQ(game.budget(black).bank, 14s);
}

TEST(Game, SuspendingKeepsTheTimeUsedOfTheTurn) {
  Game game = begun(v1::SEAT_KIND_PERSON, parse_clock("60"));
  game.leave(black, 15s);
  Game resumed(shipped_games().find("reversi"), game.record());
  resumed.begin();
  EXPECT_EQ(resumed.budget(black).bank, 45s);
  resumed.move(black, 0, "f5", {.charged = 5s});
  EXPECT_EQ(resumed.budget(black).bank, 40s);
}

TEST(Game, UndoTakesBackTheReplyAndThePassTooAndANewMoveForgetsThem) {
  Game game = begun(v1::SEAT_KIND_PERSON);
  play(game, "c4 c3 c2 b2 e6 c1 a1 a3");
  game.undo(black);
  game.undo(black);
  EXPECT_EQ(game.record().moves_size(), 4);
  game.redo(black);
  EXPECT_EQ(game.record().moves_size(), 6);
  game.redo(black);
  EXPECT_EQ(game.record().moves_size(), 9);
  game.undo(black);
  game.move(black, game.record().turn(), game.question().legal_moves.back(), {});
  EXPECT_TRUE(game.record().undone().empty());
  EXPECT_NO_THROW(verify(shipped_games(), game.record()));
}

TEST(Game, TakingEveryMoveBackDoesNotMakeAbortingFree) {
  Game game = begun(v1::SEAT_KIND_PERSON);
  play(game, "f5 d6");
  game.undo(black);
  game.abort(black);
  EXPECT_EQ(game.record().result().ending(), v1::ENDING_RESIGNED);
}

TEST(Game, TheRefereesFailureCostsNoPlayer) {
  Game programs = begun(v1::SEAT_KIND_HOSTED);
  programs.interrupt("The disk is full", {});
  EXPECT_EQ(programs.record().result().ending(), v1::ENDING_VOID);
  EXPECT_FALSE(programs.record().result().has_winner());

  Game person = begun(v1::SEAT_KIND_PERSON);
  person.interrupt("The disk is full", {});
  EXPECT_EQ(person.record().status(), v1::STATUS_SUSPENDED);
}

TEST(Game, AFaultReportGivesTheCommandThatReplaysTheTurns) {
  Game game = begun(v1::SEAT_KIND_HOSTED, parse_clock("10+0.1"));
  play(game, "f5 d6 \x1b");
  report_fault(game);
  const v1::Result& result = game.record().result();
  EXPECT_THAT(result.reason(), HasSubstr("illegal move '\\x1b'"));
  EXPECT_EQ(result.fault().replay_command(),
            "arbiter plugin replay '/my bots/a.so' --game reversi --moves 'f5 d6' --seed 0 "
            "--clock 10.1s+100ms --used 1ms --fault illegal-move");
}

TEST(Stopwatch, ACallerIsNotChargedBeforeItIsToldNorWhileTheRefereeStandsStill) {
  const Instant start{100s};
  Stopwatch watch({start}, true);
  EXPECT_EQ(watch.read(start + 5ms).charged, 0ms);
  watch.told(start + 5ms);
  watch.sample({start + 20ms});
  watch.sample({start + 1020ms});
  const Timing timing = watch.read(start + 1021ms);
  EXPECT_EQ(timing.charged, 16ms);
  EXPECT_EQ(timing.delay, 1005ms);
}

TEST(Stopwatch, AStallIsLeftOutEvenBeforeTheNextSample) {
  const Instant start{100s};
  Stopwatch watch({start}, true);
  watch.told(start);
  watch.sample({start + 20ms});
  EXPECT_EQ(watch.read(start + 3s).charged, 20ms);
  watch.sample({start + 3s});
  EXPECT_EQ(watch.read(start + 3010ms).charged, 30ms);
}

TEST(Stopwatch, AStallAfterAMoveHasArrivedDoesNotShortenIt) {
  const Instant start{100s};
  Stopwatch watch({start}, true);
  watch.told(start);
  watch.sample({start + 20ms});
  watch.sample({start + 3s});
  EXPECT_EQ(watch.read(start + 15ms).charged, 15ms);
}

TEST(Stopwatch, AStallIsLeftOutEvenIfWordOfTheTellingComesAfterIt) {
  const Instant start{100s};
  Stopwatch watch({start}, true);
  watch.sample({start + 3s});
  watch.told(start + 1ms);
  EXPECT_EQ(watch.read(start + 3010ms).charged, 10ms);
}

TEST(Stopwatch, KeepingTheRefereeAtWorkDoesNotStopTheClock) {
  const Instant start{100s};
  Stopwatch watch({start, 5s}, true);
  watch.told(start);
  watch.sample({start + 1s, 6s});
  watch.sample({start + 3s, 6500ms});
  EXPECT_EQ(watch.read(start + 3s).charged, 1500ms);
}

TEST(Stopwatch, AllOfATurnWithoutALimitCounts) {
  const Instant start{100s};
  Stopwatch watch({start}, false);
  watch.told(start);
  watch.sample({start + 3s});
  EXPECT_EQ(watch.read(start + 5s).charged, 5s);
}

TEST(TimeControl, ClocksAndTimesAreReadInTheirUsualForms) {
  EXPECT_EQ(describe(parse_clock("10+0.1")), "10s+100ms");
  EXPECT_EQ(describe(parse_clock("5m")), "300s");
  EXPECT_EQ(parse_duration("100MS"), 100ms);
  for (const char* bad : {"", "0", "-1", "10+", "+1", "1+2+3", "ten", "1e99", "nan", "999h"}) {
    EXPECT_THROW(parse_clock(bad), Error) << bad;
  }
}

}  // namespace
}  // namespace arbiter
