#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/shipped.hpp"
#include "referee/core/formats/sample_games.hpp"

namespace arbiter::formats {
namespace {

using testing::HasSubstr;

v1::GameRecord reversi_game(int seed, int plies = 200, const std::string& first = "black") {
  return random_game(shipped_games().find("reversi"), {{"first", first}}, seed, plies);
}

v1::GameRecord after_round_trip(const v1::GameRecord& game, Format format) {
  return game_in(to_text(game, format), format);
}

void expect_same(const v1::GameRecord& actual, const v1::GameRecord& expected) {
  EXPECT_EQ(to_text(actual, Format::JsonLines), to_text(expected, Format::JsonLines));
}

TEST(RoundTrip, JsonLinesKeepsEverythingOfEveryGame) {
  for (const Rules& rules : shipped_games().all()) {
    v1::GameRecord game = random_game(rules, {}, 1, max_moves);
    game.set_chance_seed(~0ULL);
    game.mutable_seats(0)->set_log("two\nlines \"quoted\" é");
    (*game.mutable_tags())["Site"] = "Paris";
    EXPECT_EQ(after_round_trip(game, Format::JsonLines).DebugString(), game.DebugString());
  }
}

TEST(RoundTrip, EveryFormatKeepsTheMovesPassesAndResultAtAnyLength) {
  for (int seed = 0; seed < 80; ++seed) {
    v1::GameRecord game = reversi_game(seed, seed % 2 == 0 ? seed : 200);
    expect_same(after_round_trip(game, Format::Pgn), game);
    expect_same(after_round_trip(game, Format::Ggf), game);
    for (v1::SeatRecord& seat : *game.mutable_seats()) seat.clear_name();
    expect_same(after_round_trip(game, Format::Transcript), game);
  }
}

TEST(RoundTrip, NamesStayText) {
  for (const char* name :
       {"a\"] [White \"b", "x]B[f5];)(;GM[", "back\\", "\\\"\\]", "Éloïse {;", " "}) {
    v1::GameRecord game = reversi_game(1);
    game.mutable_seats(0)->set_name(name);
    expect_same(after_round_trip(game, Format::Pgn), game);
    expect_same(after_round_trip(game, Format::Ggf), game);
  }
}

TEST(RoundTrip, ALineBreakInANameBreaksNoLine) {
  v1::GameRecord game = reversi_game(1);
  game.mutable_seats(0)->set_name("a\n[b");
  EXPECT_EQ(after_round_trip(game, Format::Pgn).seats(0).name(), "a\\x0a[b");
  EXPECT_EQ(after_round_trip(game, Format::Ggf).seats(0).name(), "a\\x0a[b");
}

TEST(RoundTrip, PgnAndGgfKeepClocksTagsAndEveryEarlyEnding) {
  for (int ending = v1::ENDING_RESIGNED; ending <= v1::ENDING_VOID; ++ending) {
    v1::GameRecord game = game_in("f5d6c3", Format::Transcript);
    game.set_status(v1::STATUS_OVER);
    v1::Result& result = *game.mutable_result();
    result.set_ending(static_cast<v1::Ending>(ending));
    result.add_scores(5);
    result.add_scores(2);
    result.set_reason("it [just] \"happened\"");
    if (ending < v1::ENDING_ABORTED) {
      result.set_winner(ending % 2);
      result.set_loser(1 - ending % 2);
    }
    game.mutable_seats(1)->mutable_clock()->set_bank_us(90'500'000);
    game.mutable_seats(1)->mutable_clock()->set_increment_us(25);
    game.set_event("Open");
    game.mutable_tags()->insert({{"Site", "Paris"}, {"Date", "2005.01.02"}, {"Time", "10:00:00"}});
    expect_same(after_round_trip(game, Format::Pgn), game);
    expect_same(after_round_trip(game, Format::Ggf), game);
  }
}

TEST(RoundTrip, GgfKeepsEachMovesTime) {
  v1::GameRecord game = reversi_game(3);
  for (int index = 0; index < game.moves_size(); ++index) {
    game.mutable_moves(index)->set_charged_us(std::int64_t{index} * index * 100'003);
  }
  expect_same(after_round_trip(game, Format::Ggf), game);
}

TEST(Export, MirrorsAGameThatWhiteOpened) {
  const v1::GameRecord game = reversi_game(5, 200, "white");
  for (const Format format : {Format::Pgn, Format::Ggf}) {
    const v1::GameRecord image = after_round_trip(game, format);
    EXPECT_EQ(image.options().at("first"), "black");
    EXPECT_EQ(image.seats(0).name(), "Ms White");
    EXPECT_EQ(image.result().scores(0), game.result().scores(1));
  }
  v1::GameRecord opening = reversi_game(0, 0, "white");
  transcribe(rules_of(shipped_games(), opening), opening, std::vector<std::string>{"e3", "f3"});
  EXPECT_EQ(to_text(opening, Format::Transcript), "d3c3\n");
}

TEST(Export, WritesTheFieldsUsualForms) {
  v1::GameRecord game = game_in(before_a_pass + "f6", Format::Transcript);
  game.mutable_seats(0)->set_name("Ada");
  game.mutable_seats(1)->set_player("random");
  game.set_event("Cup");
  game.set_started_ms(86'400'000);
  EXPECT_EQ(to_text(game, Format::Transcript), before_a_pass + "f6\n");
  EXPECT_EQ(to_text(game, Format::Pgn),
            "[Event \"Cup\"]\n[Date \"1970.01.02\"]\n[Black \"Ada\"]\n[White \"random\"]\n"
            "[Result \"*\"]\n[Round \"-\"]\n[Time \"00:00:00\"]\n[TimeZone \"UTC\"]\n"
            "1. C4 C3\n2. C2 B2\n3. E6 C1\n4. A1 A3\n5. F6\n\n");
  EXPECT_THAT(to_text(game, Format::Ggf), HasSubstr("B[A1]W[A3]B[PA]W[F6];)\n"));
}

TEST(Export, RefusesAFormatThatCannotHoldTheGame) {
  EXPECT_THROW(require_writable(shipped_games(), Format::Pgn, &shipped_games().find("bagels")),
               Error);
  EXPECT_THROW(require_writable(shipped_games(), Format::Wthor), Error);
  EXPECT_THROW(format_of("games.doc"), Error);
  EXPECT_EQ(format_of("GAMES.PGN"), Format::Pgn);
}

}  // namespace
}  // namespace arbiter::formats
