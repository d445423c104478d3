#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/shipped.hpp"
#include "referee/core/formats/sample_games.hpp"

namespace arbiter::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One game of `moves`, each 10 * row + column, under a header that counts `count`.
std::string wthor_file(const std::string& moves, char black_discs, char count = 1) {
  std::string bytes(16 + 68, '\0');
  bytes[4] = count;
  bytes[10] = '\xc1';  // 1985
  bytes[11] = '\x07';
  bytes[16 + 2] = 7;
  bytes[16 + 6] = black_discs;
  return bytes.replace(16 + 8, moves.size(), moves);
}

TEST(Transcripts, AreReadAsPeopleWriteThem) {
  for (const char* text : {"f5d6c3", "F5 D6 C3\r\n", "\uFEFFf5-d6-c3", "1. f5 d6 2.c3 *",
                           "My games\r\rf5,d6,c3,,\r,,\r", "# note\n\"f5d6c3\" # tiger\n"}) {
    const auto games = games_in(text, Format::Transcript);
    ASSERT_EQ(games.size(), 1) << text;
    EXPECT_EQ(moves_of(games[0]), "f5d6c3") << text;
    EXPECT_EQ(games[0].status(), v1::STATUS_SUSPENDED);
  }
  EXPECT_EQ(moves_of(game_in({"\xff\xfe"
                              "f\0"
                              "5\0",
                              6},
                             Format::Transcript)),
            "f5");
}

TEST(Transcripts, MayWritePassesOrLeaveThemOut) {
  for (const char* pass : {"", "pa", "PA", "ps", "pass", " Pass ", "--"}) {
    EXPECT_EQ(moves_of(game_in(before_a_pass + pass + "f6", Format::Transcript)),
              before_a_pass + "passf6");
  }
  EXPECT_EQ(moves_of(game_in(wipeout + "papa", Format::Transcript)), wipeout);
  EXPECT_THAT(refusal_of("f5pa", Format::Transcript), HasSubstr("move 2: White has a move"));
}

TEST(Transcripts, WithASlipInTheFirstLineAreNotTakenForATitle) {
  for (const char* text : {"z9\nf5", "xxd6c3\nf5", "55d6c3\nf5"}) {
    EXPECT_THAT(refusal_of(text, Format::Transcript), HasSubstr("game 1 (line 1): move 1"));
  }
}

TEST(Reading, NamesEachBadGameAndGoesOn) {
  std::istringstream input("f5d6\n\nf5f5\n" + wipeout + "a1\nd3\n");
  std::vector<std::string> seen;
  read_games(
      shipped_games(), input, Format::Transcript,
      [&](const v1::GameRecord& game) { seen.push_back(moves_of(game)); },
      [&](const Error& error) { seen.emplace_back(error.what()); });
  EXPECT_THAT(seen, ElementsAre("f5d6", "input: game 2 (line 3): move 2: f5 is taken",
                                HasSubstr("game 3 (line 4): move 10: 'a1' comes after"), "d3"));
}

TEST(Reading, RefusesAFileWithNoGameOrPastALimit) {
  for (const Format format : {Format::JsonLines, Format::Transcript, Format::Pgn, Format::Ggf}) {
    EXPECT_THAT(refusal_of("just words\n", format), HasSubstr("holds no games"));
    EXPECT_THAT(refusal_of({"a\0b", 3}, format), HasSubstr("zero byte"));
  }
  EXPECT_THAT(refusal_of(std::string(17 << 20, '{'), Format::JsonLines), HasSubstr("16 MiB"));
  EXPECT_THAT(refusal_of('{' + std::string(300'000, ','), Format::JsonLines), HasSubstr("commas"));
  EXPECT_THAT(refusal_of("(;" + std::string(2 << 20, 'B'), Format::Ggf), HasSubstr("1 MiB"));
  EXPECT_THAT(refusal_of("[Black \"" + std::string(2000, 'a') + "\"]", Format::Pgn),
              HasSubstr("1024 bytes"));
}

TEST(Pgn, SkipsCommentsAndVariations) {
  const auto games = games_in(
      "Club night\n[black \"Ren\xe9 \"Ace\" R\"] ; host\n{a note}\n[WHITE \"B\"][Round \"2\"]\n\n"
      "1. f5! {best,\n[%clk 0:01]} d6 $2 (1... f6 (2. e6)) ; or f4\n2. c3 *\n"
      "[Black \"C\"]\n[White \"E\"]\n\n[Black \"D\"] 1. d3",
      Format::Pgn);
  ASSERT_EQ(games.size(), 3);
  EXPECT_EQ(moves_of(games[0]), "f5d6c3");
  EXPECT_EQ(games[0].seats(0).name(), "René \"Ace\" R");
  EXPECT_EQ(games[0].seats(1).name(), "B");
  EXPECT_EQ(games[0].tags().at("Round"), "2");
  EXPECT_EQ(moves_of(games[1]), "");
  EXPECT_EQ(moves_of(games[2]), "d3");
}

TEST(Pgn, MustStateTheResultThatItsMovesGive) {
  const auto with_result = [](const std::string& result) {
    return refusal_of("[Result \"" + result + "\"]\n" + wipeout, Format::Pgn);
  };
  for (const char* result : {"64-0", "13-0", "1-0", "*", ""}) EXPECT_EQ(with_result(result), "");
  for (const char* result : {"0-64", "14-0", "63-1", "0-1", "1/2-1/2", "won"}) {
    EXPECT_THAT(with_result(result), HasSubstr("the moves end 64-0")) << result;
  }
}

TEST(Pgn, KeepsTheStatedResultOfAnUnfinishedGame) {
  const auto game = game_in("[Result \"40-24\"]\n1. F5", Format::Pgn);
  EXPECT_EQ(game.result().ending(), v1::ENDING_DECLARED);
  EXPECT_THAT(to_text(game, Format::Pgn), HasSubstr("[Result \"40-24\"]"));
  EXPECT_THAT(to_text(game, Format::Ggf), HasSubstr("RE[+16.000]"));
}

TEST(Pgn, RefusesBrokenSyntax) {
  EXPECT_THAT(refusal_of("[Black \"A]\n1. f5", Format::Pgn), HasSubstr("is not a tag"));
  EXPECT_THAT(refusal_of("1. f5 {d6", Format::Pgn), HasSubstr("never closed"));
  EXPECT_THAT(refusal_of("1. f5 (d6", Format::Pgn), HasSubstr("do not match"));
  EXPECT_THAT(refusal_of("[FEN \"8/8\"]\n1. f5", Format::Pgn), HasSubstr("not the FEN"));
}

TEST(Ggf, IsReadAsGameServersWriteIt) {
  const auto games = games_in(
      "2 (;GM[Othello]PC[GGS/os]DT[2003.12.15_13:24:03.MST]PB[A]PW[B]RB[2197.01]"
      "TI[05:00//02:00]TY[8]RE[-12.000:t]BO[8\n-------- -------- -------- ---O*--- ---*O--- "
      "-------- -------- -------- *]B[d3//0.01]W[c5/-1.50/1:02.5];)(;GM[Othello]B[F5];)",
      Format::Ggf);
  ASSERT_EQ(games.size(), 2);
  EXPECT_EQ(games[0].moves(1).charged_us(), 62'500'000);
  EXPECT_EQ(games[0].result().ending(), v1::ENDING_TIMEOUT);
  EXPECT_EQ(games[0].result().winner(), 1);
  EXPECT_THAT(to_text(games[0], Format::Ggf),
              testing::AllOf(HasSubstr("TI[05:00//02:00]"), HasSubstr("RE[-12.000:t]"),
                             HasSubstr("DT[2003.12.15_13:24:03.MST]"), HasSubstr("RB[2197.01]")));
}

TEST(Ggf, RefusesWhatIsNotStandardOthello) {
  EXPECT_THAT(refusal_of("(;GM[Chess];)", Format::Ggf), HasSubstr("not of Othello"));
  EXPECT_THAT(refusal_of("(;TY[8a];)", Format::Ggf), HasSubstr("its type"));
  EXPECT_THAT(refusal_of("(;BO[8 **** *];)", Format::Ggf), HasSubstr("64 squares"));
  EXPECT_THAT(refusal_of("(;B[f5]B[d6];)", Format::Ggf), HasSubstr("move 2: it is White's turn"));
  EXPECT_THAT(refusal_of("(;B[f5//nan];)", Format::Ggf), HasSubstr("not a time"));
  EXPECT_THAT(refusal_of("(;B[f5]", Format::Ggf), HasSubstr("cut short"));
}

TEST(JsonLines, RefusesARecordThatItsMovesContradict) {
  v1::GameRecord game = game_in(wipeout, Format::Transcript);
  game.mutable_result()->set_winner(1);
  EXPECT_THAT(refusal_of(to_text(game, Format::JsonLines), Format::JsonLines),
              HasSubstr("not the recorded result"));
  EXPECT_THAT(refusal_of("{\"gaem\": 1}", Format::JsonLines), HasSubstr("gaem"));
  EXPECT_THAT(refusal_of("[\n{}\n]", Format::JsonLines), HasSubstr("no array"));
}

TEST(Wthor, IsReadWithNumbersForMissingNames) {
  const auto game = game_in(wthor_file({65, 46, 35, 66, 57, 64, 75, 56, 53}, 64), Format::Wthor);
  EXPECT_EQ(moves_of(game), wipeout);
  EXPECT_EQ(game.seats(0).name(), "player 7");
  EXPECT_EQ(game.tags().at("Date"), "1985");
}

TEST(Wthor, RefusesDamage) {
  EXPECT_THAT(refusal_of(wthor_file({56}, 0, 2), Format::Wthor), HasSubstr("cut short in game 2"));
  EXPECT_THAT(refusal_of(wthor_file({56}, 0) + "x", Format::Wthor), HasSubstr("goes on after"));
  EXPECT_THAT(refusal_of(wthor_file({56, 99}, 0), Format::Wthor), HasSubstr("game 1: move 2"));
  EXPECT_THAT(refusal_of(wipeout, Format::Wthor), HasSubstr("not a WTHOR file"));
}

}  // namespace
}  // namespace arbiter::formats
