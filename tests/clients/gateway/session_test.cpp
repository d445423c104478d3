#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "clients/gateway/rig.hpp"

namespace arbiter::gateway::testing {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Session, MakesTheGameOnlyAtTheFirstLegalMoveSoThatDifficultyMayComeLate) {
  Rig rig;
  EXPECT_EQ(rig.send("local-AI\nd3\neasy\nhard\n"), "WHITE\r\nILLEGAL\r\nOK\r\nOK\r\n");
  EXPECT_TRUE(rig.requests.empty());
  EXPECT_EQ(rig.send("e3\n"), "OK\r\nf3\r\n");
  EXPECT_EQ(rig.requests.front().opponent.name, "hard");
}

TEST(Session, PlaysAtMediumUnlessTold) {
  Rig rig;
  rig.send("local-AI\ne3\n");
  EXPECT_EQ(rig.requests.front().opponent.name, "medium");
}

TEST(Session, DoesNotAnswerCommentsAcknowledgementsOrEmptyLines) {
  EXPECT_EQ(Rig().send("; hello\r\n\r\n  \nOK\nok ; fine\n\teasy ; local-AI\n"), "OK\r\n");
}

TEST(Session, RefusesWhatIsNoCommandOrComesAtTheWrongTime) {
  for (const char* line :
       {"e3", "undo", "z9", "easy now", "local-AI 1", "local-vs-remote-AI host",
        "local-vs-remote-AI host 0", "local-vs-remote-AI host 65536", "AI-AI host 1 EASY",
        "opponent ./mine.so", "opponent gtp:cmd=/bin/sh", "name", "name a\x01z"}) {
    Rig rig;
    EXPECT_EQ(rig.send(line + "\n"s), "ILLEGAL\r\n") << line;
    EXPECT_TRUE(rig.requests.empty()) << line;
  }
  EXPECT_EQ(Rig().send("local-AI\nwait-human\nBLACK\n"), "WHITE\r\nILLEGAL\r\nILLEGAL\r\n");
}

TEST(Session, ReadsTheColourFromTheOpeningInThe2013Dialect) {
  for (const auto& [move, color] : {std::pair{"C5", Color::White}, {"F5", Color::Black}}) {
    Rig rig;
    EXPECT_THAT(rig.send("WHITE\nHUMAN-AI\nEASY\n"s + move + "\n"),
                ::testing::MatchesRegex("OK\r\nOK\r\nOK\r\nOK\r\n[A-H][1-8]\r\n"));
    EXPECT_EQ(rig.requests.front().color, color);
  }
}

TEST(Session, DrawsThe2013BoardWithItsLettersBelow) {
  Rig rig;
  const std::string answer = rig.send("DISPLAY\n");
  EXPECT_THAT(answer, StartsWith("OK\r\n;1|_|_|_|_|_|_|_|_|\r\n"));
  EXPECT_THAT(answer, HasSubstr("\r\n;4|_|_|_|O|@|_|_|_|\r\n;5|_|_|_|@|O|_|_|_|\r\n"));
  EXPECT_THAT(answer, EndsWith(";8|_|_|_|_|_|_|_|_|\r\n;  a b c d e f g h\r\n"));
  EXPECT_EQ(rig.send("DISPLAY\n"), "OK\r\n");
  EXPECT_THAT(rig.send("local-AI\nDISPLAY_ON\n"), HasSubstr(";4| | | |W|B| | | |"));
}

TEST(Session, WritesTheMoveAtLeast30MillisecondsAfterOk) {
  for (const std::string& ending : {"\n"s, "\r\n"s, "\r\0"s, "\n\0"s}) {
    Rig rig;
    rig.send("local-AI\n");
    rig.writes.clear();
    rig.send("e3" + ending);
    ASSERT_EQ(rig.writes.size(), 2);
    EXPECT_EQ(rig.writes[0].bytes, "OK\r\n");
    EXPECT_GE(rig.writes[1].time - rig.writes[0].time, 30ms);
  }
}

TEST(Session, HoldsOkForTheMoveWhenTheCommandEndsInABareNul) {
  Rig rig;
  rig.ai_answers = false;
  EXPECT_EQ(rig.send("local-AI\0e3\0"s), "WHITE\r\n");
  rig.play("f3");
  rig.wait(1s);
  EXPECT_EQ(rig.writes.back().bytes, "OK\r\nf3\r\n");
}

TEST(Session, TakesACommandWithNoEndingAfterSilenceUnlessItWasTyped) {
  Rig rig;
  rig.feed("EASY");
  EXPECT_EQ(rig.wait(90ms), "");
  EXPECT_EQ(rig.wait(20ms), "OK\r\n");
  EXPECT_EQ(rig.send("\r\n"), "");
  for (const char key : "display"s) EXPECT_EQ(rig.send({&key, 1}), "");
  EXPECT_EQ(rig.send("-off\r\0"s), "OK\r\n");
  for (const char* part : {"local-", "AI ; and"}) EXPECT_EQ(rig.send(part), "");
  EXPECT_EQ(rig.send(" more\n"), "WHITE\r\n");
}

TEST(Session, DoesNotMistakeItsOwnPauseInReadingForSilence) {
  Rig rig;
  rig.ai_answers = false;
  std::string typed_ahead = "local-AI\ne3\n";
  for (int count = 0; count < 300; ++count) typed_ahead += "easy\n";
  rig.send(typed_ahead + "display");
  EXPECT_FALSE(rig.session.wants_input());
  rig.play("f3");
  rig.wait(50ms);
  EXPECT_EQ(rig.send("-off\n"), "OK\r\n");
}

TEST(Session, RefusesALineOverTheLimitOnceAndGoesOn) {
  Rig rig;
  EXPECT_EQ(rig.send("easy" + std::string(1020, ' ') + "\n"), "OK\r\n");
  EXPECT_EQ(rig.send("easy" + std::string(1021, ' ')), "ILLEGAL\r\n");
  EXPECT_EQ(rig.send(std::string(5000, 'x') + "\nhard\n"), "OK\r\n");
}

TEST(Session, LetsCommandsWaitForTheAiButAbortOnlyBriefly) {
  Rig rig;
  rig.ai_answers = false;
  EXPECT_EQ(rig.send("local-AI\ne3\ng3\nabort\n"), "WHITE\r\nOK\r\n");
  EXPECT_EQ(rig.wait(9s), "");
  rig.play("f3");
  EXPECT_EQ(rig.wait(1s), "f3\r\nOK\r\n");
  EXPECT_EQ(rig.wait(2s), "OK\r\n");
  EXPECT_EQ(rig.leaving(), Leaving::Abort);
  EXPECT_TRUE(rig.session.is_closed());
}

TEST(Session, MirrorsAGameThatAPersonElsewhereOpenedAsBlack) {
  Rig rig;
  EXPECT_EQ(rig.send("wait-human\n"), "");
  rig.seat(Color::Black, Color::White);
  EXPECT_EQ(rig.send("f3\n"), "BLACK\r\nILLEGAL\r\n");
  rig.play("d3");
  EXPECT_EQ(rig.send("f3\n"), "e3\r\nOK\r\n");
  EXPECT_EQ(to_string(rig.position.game.moves().back()), "c3");
  rig.position.ending = Ending{Ending::Resigned, Color::White};
  rig.publish();
  EXPECT_EQ(rig.wait(1s),
            "; Game over: White resigned or left, so Black wins. White 3, Black 3.\r\n");
}

TEST(Session, NeverQueuesAClientThatHasAlreadyGone) {
  Rig rig;
  rig.feed("wait-human\n");
  rig.session.end_of_input(rig.now);
  rig.wait(1s);
  EXPECT_EQ(std::ranges::count(rig.requests, Request::WaitHuman, &Request::kind), 0);
  EXPECT_TRUE(rig.session.is_closed());
}

TEST(Session, DropsAnIdleClientButNotOneThatWaitsForItsOpponent) {
  Rig rig;
  rig.send("wait-human\n");
  rig.seat(Color::White, Color::Black);
  EXPECT_EQ(rig.wait(2h), "BLACK\r\n");
  rig.play("e3");
  EXPECT_EQ(rig.wait(14min), "e3\r\n");
  EXPECT_THAT(rig.wait(2min), StartsWith("; You have been idle"));
  EXPECT_EQ(rig.leaving(), Leaving::Resign);
}

TEST(Session, ChoosesOnlyAPluginThatTheRefereeLists) {
  Rig rig;
  EXPECT_THAT(rig.send("opponent gtp:cmd=sh\n"), StartsWith("ILLEGAL\r\n; There is no plugin"));
  EXPECT_EQ(rig.send("opponent ladder:level=3\n"), "; The AI will be Ladder:level=3.\r\n");
  rig.send("local-AI\ne3\n");
  const auto asked = std::ranges::find(rig.requests, Request::PlayAi, &Request::kind);
  EXPECT_EQ(asked->opponent.name, "Ladder:level=3");
  EXPECT_TRUE(asked->opponent.is_plugin);
}

TEST(Session, ClosesWithNothingUnprintableOrLikeAMove) {
  Rig rig;
  rig.session.dismiss("bad move a1\x1b\r\nE3 \xc3\xa9");
  const std::string comment = rig.wait(1s);
  EXPECT_THAT(comment, ::testing::MatchesRegex("; [ -~]*\r\n"));
  EXPECT_THAT(comment, Not(::testing::ContainsRegex("[a-hA-H][1-8]")));
}

}  // namespace
}  // namespace arbiter::gateway::testing
