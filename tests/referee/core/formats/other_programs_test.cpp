// Files as other programs and sites write them. The samples are in cases/.
#include <regex>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <arbiter/text.hpp>

#include "files/files.hpp"
#include "games/shipped.hpp"
#include "referee/core/formats/sample_games.hpp"

namespace arbiter::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Such as "9 moves, TIMEOUT, ben won, 31-33".
std::string summary_of(const v1::GameRecord& game) {
  std::string text = std::to_string(game.moves_size()) + " moves";
  if (game.status() == v1::STATUS_SUSPENDED) return text + ", suspended";
  const v1::Result& result = game.result();
  text += ", " + v1::Ending_Name(result.ending()).substr(7) + ", ";
  const std::string& name = game.seats(result.winner()).name();
  const std::string winner =
      name.empty() ? rules_of(shipped_games(), game).seats[result.winner()] : lower_case(name);
  return text + (result.has_winner() ? winner + " won, " : "drawn, ") +
         std::to_string(static_cast<int>(result.scores(0))) + '-' +
         std::to_string(static_cast<int>(result.scores(1)));
}

std::vector<std::string> summaries_of(const std::string& text, Format format) {
  std::vector<std::string> summaries;
  for (const auto& game : games_in(text, format)) summaries.push_back(summary_of(game));
  return summaries;
}

std::vector<std::string> resavings_of(const std::string& text) {
  const auto with_line_ends = [&](const char* end) {
    return std::regex_replace(text, std::regex("\n"), end);
  };
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char c : with_line_ends("\r\n")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  return {text,
          with_line_ends("\r\n"),
          with_line_ends("\r"),
          with_line_ends(" \n\n"),
          std::string(trim(text)),
          upper_case(text),
          lower_case(text),
          "\uFEFF" + text,
          "# Caf\xe9\n" + text,
          little,
          big};
}

std::string sample(const std::string& name) {
  return read_file(std::filesystem::path(FORMAT_CASES) / name, 1 << 16);
}

TEST(OtherPrograms, EachSampleGivesItsValueHoweverItIsSaved) {
  const std::string wiped_out = "9 moves, FINISHED, Black won, 64-0";
  const std::map<std::string, std::vector<std::string>> expected{
      {"late-loss.ggf", {"9 moves, TIMEOUT, ben won, 31-33"}},
      {"signed-then-plain.txt", {wiped_out, wiped_out, "3 moves, suspended"}},
      {"two-dates-first.pgn", {"3 moves, suspended"}},
      {"edax-dates.pgn", {"9 moves, FINISHED, bea won, 64-0"}},
      {"decided-early.pgn", {"4 moves, DECLARED, ben won, 4-4"}},
      {"agreed.ggf", {"2 moves, AGREED, ann won, 35-29"}},
      {"edax-unfinished.ggf", {"3 moves, suspended"}},
      {"joined.pgn", {wiped_out, "2 moves, suspended"}},
      {"epoch.ggf", {"1 moves, suspended"}},
      {"games.csv", {wiped_out}},
  };
  for (const auto& [name, summaries] : expected) {
    for (const std::string& text : resavings_of(sample(name))) {
      EXPECT_EQ(summaries_of(text, format_of(name)), summaries) << printable(text);
    }
    for (const Format format : {Format::JsonLines, Format::Pgn, Format::Ggf}) {
      std::string exported;
      for (const auto& game : games_in(sample(name), format_of(name))) {
        exported += to_text(game, format);
      }
      EXPECT_EQ(summaries_of(exported, format), summaries) << exported;
    }
  }
}

TEST(OtherPrograms, DatesAndTimesAreSpelledAsPgnDoes) {
  for (const std::string& text : resavings_of(sample("epoch.ggf"))) {
    EXPECT_THAT(
        to_text(game_in(text, Format::Ggf), Format::Pgn),
        testing::AllOf(HasSubstr("[Date \"2001.09.09\"]"), HasSubstr("[Time \"01:46:40\"]")));
  }
  EXPECT_EQ(game_in(sample("edax-dates.pgn"), Format::Pgn).tags().at("Date"), "2025.??.??");
  EXPECT_EQ(game_in("[Time \"9.5.0\"] f5", Format::Pgn).tags().at("Time"), "09:05:00");
}

TEST(OtherPrograms, ALineThatCouldBeAGameIsNeverATitle) {
  for (const char* first : {"ｆ５ｄ６ｃ３", "+f5-d6+c3", "1) f5 d6 2) c3", "f5\u00a0d6\u00a0c3"}) {
    for (const Format format : {Format::Transcript, Format::Csv}) {
      EXPECT_THAT(summaries_of(first + std::string("\nd3"), format),
                  ElementsAre("3 moves, suspended", "1 moves, suspended"));
    }
  }
  for (const char* first : {"56 64 33", "B[f5]W[d6]B[c3]W[d3]", "Game: f5 d6", "е6 с4 е3 с6",
                            "---------------------------OX------XO--------------------------- X"}) {
    EXPECT_THAT(refusal_of(first + std::string("\nd3"), Format::Transcript), HasSubstr("game 1"));
  }
  EXPECT_NE(refusal_of("f5d6\n(;B[f5];)", Format::Ggf), "");
  EXPECT_EQ(refusal_of("World Championship 2024, round 3\n-----\nf5", Format::Transcript), "");
}

TEST(OtherPrograms, AResultEndsAGameInPgnEvenWithNoTagAfterIt) {
  EXPECT_THAT(
      summaries_of("1. f5 (1. d3 1-0) {0-1} d6 *\nNext round\n1. d3 1/2-1/2 1. c4", Format::Pgn),
      ElementsAre("2 moves, suspended", "1 moves, DECLARED, drawn, 4-1", "1 moves, suspended"));
}

TEST(OtherPrograms, ARepeatedTagStartsNoGameButARepeatedBlockDoes) {
  EXPECT_EQ(games_in("[Event \"a\"]\n[Black \"b\"]\n[Event \"a\"]\nf5", Format::Pgn).size(), 1);
  EXPECT_EQ(games_in("[Event \"a\"]\n[Black \"b\"]\n\n[Event \"a\"]\nf5", Format::Pgn).size(), 2);
  EXPECT_THAT(refusal_of("[Black \"a\"]\n[Black \"b\"]\nf5", Format::Pgn), HasSubstr("twice"));
}

TEST(OtherPrograms, ATableIsReadByItsHeader) {
  const auto game =
      game_in("Spring\nblack;White;game_moves;winner\n\"Doe; J\";Bo;f5 d6;-1\n;;;\n", Format::Csv);
  EXPECT_EQ(game.seats(0).name(), "Doe; J");
  EXPECT_EQ(summary_of(game), "2 moves, DECLARED, bo won, 3-3");
  EXPECT_THAT(refusal_of("id,moves\n1,f5\nTotal,", Format::Csv), HasSubstr("moves is empty"));
  EXPECT_THAT(refusal_of("winner,moves\n-1," + wipeout, Format::Csv), HasSubstr("moves end 64-0"));
}

std::vector<std::string> players_in_table(const std::string& text) {
  std::vector<std::string> players;
  for (const auto& game : games_in(text, Format::Csv)) {
    players.push_back(game.seats(0).name() + " v " + game.seats(1).name());
  }
  return players;
}

TEST(OtherPrograms, NoRowOfATableIsTakenForACommentOrAHeader) {
  EXPECT_THAT(players_in_table("#,black,white,moves\n#1,a,b,f5\n# a note, moves\n2,Moves,d,f5"),
              ElementsAre("a v b", "Moves v d"));
  EXPECT_THAT(players_in_table("moves\n# f5d6 is next\nf5d6"), ElementsAre(" v "));
}

TEST(OtherPrograms, EachOfTwoJoinedTablesIsReadByItsOwnHeader) {
  EXPECT_THAT(players_in_table("black,white,moves\na,b,f5\nwhite,black,moves\nc,d,f5"),
              ElementsAre("a v b", "d v c"));
}

TEST(OtherPrograms, ACellMayHoldQuotesOrBeEmpty) {
  EXPECT_THAT(players_in_table("black,white,moves\n\"Al \"\"Ace\"\", Jr\",O\"Neil,f5"),
              ElementsAre("Al \"Ace\", Jr v O\"Neil"));
  EXPECT_THAT(players_in_table("\tblack\twhite\tmoves\n0\ta\tb\tf5\n\t\td\tf5"),
              ElementsAre("a v b", " v d"));
  EXPECT_THAT(players_in_table("\tmoves\n0\tf5"), ElementsAre(" v "));
  EXPECT_THAT(refusal_of("note,moves\n\"a\nb\",f5", Format::Csv), HasSubstr("span lines"));
  EXPECT_THAT(refusal_of("a#" + std::string(1 << 20, ','), Format::Csv), HasSubstr("1 MiB"));
}

TEST(OtherPrograms, TwoResultsMustNameTheSameWinner) {
  EXPECT_THAT(refusal_of("[Result \"40-24\"] f5 0-1", Format::Pgn), HasSubstr("disagree"));
  EXPECT_THAT(refusal_of("result,winner,moves\n40-24,0,f5", Format::Csv), HasSubstr("disagree"));
  EXPECT_THAT(summaries_of("[Result \"40-24\"] f5 1-0", Format::Pgn),
              ElementsAre("1 moves, DECLARED, Black won, 40-24"));
  EXPECT_THAT(summaries_of("result,winner,moves\n?,-1,f5", Format::Csv),
              ElementsAre("1 moves, DECLARED, White won, 4-1"));
}

TEST(OtherPrograms, AFileHasOneEncoding) {
  const std::string padding = "#" + std::string(100'000, ' ') + "\n";
  EXPECT_EQ(game_in(padding + "[Black \"Zo\xeb\"] f5", Format::Pgn).seats(0).name(), "Zoë");
  EXPECT_THAT(refusal_of("# Zoë\n" + padding + "[Black \"Zo\xeb\"] f5", Format::Pgn),
              HasSubstr("seems to be UTF-8"));
  for (std::size_t length = 65'520; length < 65'530; ++length) {
    const std::string text = std::string(length, '\n') + "[Black \"𝄞\"] f5";
    EXPECT_EQ(game_in(text, Format::Pgn).seats(0).name(), "𝄞");
  }
}

TEST(OtherPrograms, GgfHoldsOnlyWhatNBoardAndNTestRead) {
  v1::GameRecord game = game_in(sample("agreed.ggf"), Format::Ggf);
  game.set_event("Cup [open]; 100%");
  game.mutable_seats(0)->set_name("a]b");
  game.mutable_seats(0)->mutable_clock()->set_bank_us(10'500'000);
  game.mutable_seats(0)->mutable_clock()->set_increment_us(100'000);
  game.mutable_seats(0)->mutable_clock()->set_move_limit_us(2'000'000);
  game.mutable_seats(1)->mutable_clock()->set_move_limit_us(500'000);
  game.mutable_tags()->insert({{"Round", "3"}, {"BlackElo", "?"}, {"XY", "z"}});
  const std::string text = to_text(game, Format::Ggf);
  const std::regex strict(
      R"(\(;((GM|PC|DT|PB|PW|TY|BO|CO|B|W)\[[^\];\\]*\]|R[BWE]\[[-+.\d]+(:[rt])?\])"
      R"(|T[IBW]\[[\d:/]+\])*;\)\n)");
  EXPECT_TRUE(std::regex_match(text, strict)) << text;
  for (const Format format : {Format::Pgn, Format::Ggf}) {
    EXPECT_EQ(to_text(game_in(to_text(game, format), format), Format::JsonLines),
              to_text(game, Format::JsonLines));
  }
  EXPECT_THAT(to_text(game, Format::Pgn), HasSubstr("[WhiteTimeControl \"0.5/move\"]"));
}

TEST(OtherPrograms, GgfThatTheFirstReleaseWroteStillReads) {
  const auto game = game_in(
      "(;GM[Othello]DT[2026.12.25_11:30:45.UTC]EV[cup]RO[2]PB[a\\]b]EN[crash]RS[it broke]"
      "TI[0:10.5/0.1]TY[8]RE[-64.000:r]B[F5//0.029171];)",
      Format::Ggf);
  EXPECT_EQ(game.event(), "cup");
  EXPECT_EQ(game.seats(0).name(), "a]b");
  EXPECT_EQ(game.seats(1).clock().bank_us(), 10'500'000);
  EXPECT_EQ(game.result().ending(), v1::ENDING_CRASH);
  EXPECT_EQ(game.result().reason(), "it broke");
  EXPECT_THAT(to_text(game, Format::Ggf), Not(HasSubstr("EV[")));
}

TEST(OtherPrograms, AGameMayStartFromASetPosition) {
  const auto game = game_in(
      "(;TY[s8r6]BO[8 -------- -------- ---O---- ---OO--- ---***-- -------- -------- -------- O]"
      "W[d6];)",
      Format::Ggf);
  EXPECT_EQ(game.moves(0).seat(), 1);
  EXPECT_THAT(to_text(game, Format::Pgn),
              HasSubstr("[FEN \"8/8/8/3ppp2/3PP3/3P4/8/8 w - - 0 1\"]"));
  for (const Format format : {Format::Pgn, Format::Ggf}) {
    EXPECT_EQ(game_in(to_text(game, format), format).options().at("position"),
              game.options().at("position"));
  }
  EXPECT_THAT(to_text(game, Format::Ggf), HasSubstr("TY[8r6]"));
  EXPECT_THROW(to_text(game, Format::Transcript), Error);
}

}  // namespace
}  // namespace arbiter::formats
