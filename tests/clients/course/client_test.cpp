#include "course/client.hpp"

#include <gtest/gtest.h>

namespace arbiter::course {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

struct Talk {
  explicit Talk(GameRequest request = {}) : client(std::move(request), now) {}

  std::string hear(std::string_view bytes) {
    client.receive(bytes, now);
    return client.take_output();
  }

  std::string wait(Clock::duration time) {
    client.advance(now += time);
    return client.take_output();
  }

  std::string play(std::string_view move) {
    client.play(*Square::parse(move), now);
    return client.take_output();
  }

  std::string ask(std::string_view command) {
    client.ask(parse_command(command), now);
    return client.take_output();
  }

  std::string leave() {
    client.leave(now);
    return client.take_output();
  }

  Instant now{};
  Client client;
};

TEST(CourseClient, AsksAsTheBriefsExampleDoes) {
  Talk talk({.difficulty = "easy"});
  EXPECT_EQ(talk.hear("WELCOME\r\n"), "local-AI\r\n");
  EXPECT_EQ(talk.hear("WHITE\r\n"), "easy\r\n");
  EXPECT_FALSE(talk.client.our_turn());
  EXPECT_EQ(talk.hear("OK\r\n"), "");
  EXPECT_TRUE(talk.client.our_turn());
}

TEST(CourseClient, FallsBackToThe2013DialectAndToBlack) {
  Talk talk({.difficulty = "hard"});
  EXPECT_EQ(talk.hear("WELCOME\nILLEGAL\n"), "local-AI\r\nHUMAN-AI\r\n");
  EXPECT_EQ(talk.hear("OK\n"), "HARD\r\n");
  EXPECT_EQ(talk.hear("OK\n"), "WHITE\r\n");
  EXPECT_EQ(talk.hear("OK\n"), "");
  EXPECT_EQ(talk.play("e3"), "e3\r\n");
  EXPECT_EQ(talk.hear("ILLEGAL\n"), "BLACK\r\n");
  EXPECT_EQ(talk.hear("ILLEGAL\n"), "d3\r\n");
  talk.hear("OK\nC3\n");
  EXPECT_EQ(talk.client.color(), Color::Black);
  EXPECT_EQ(talk.client.confirmed(), 2);
  EXPECT_EQ(talk.leave(), "EXIT\r\n");
}

TEST(CourseClient, AsBlackWaitsAFewSecondsForWhitesOpening) {
  Talk answered;
  answered.hear("WELCOME\nBLACK\ne3\n");
  EXPECT_TRUE(answered.client.our_turn());
  EXPECT_EQ(answered.client.game().first(), Color::White);

  Talk ignored;
  ignored.hear("WELCOME\nBLACK\n");
  ignored.wait(2s);
  EXPECT_FALSE(ignored.client.our_turn());
  ignored.wait(2s);
  EXPECT_TRUE(ignored.client.our_turn());
  EXPECT_EQ(ignored.client.game().first(), Color::Black);
}

TEST(CourseClient, TakesTheMoveHoweverItComes) {
  for (const std::string& answer :
       {"OK\r\nf3\r\n"s, "f3\nOK\n"s, "OK\0F3\0\0\0"s, "OK F3\n"s,
        "; d3 is bad\nOK ; good\n  f3\n"s, "OK\nThinking about d3\nf3\n"s, "OK\nf3"s, "OK\nF 3\n"s,
        "OK\nYou played e3\nAI plays at F3.\n"s}) {
    Talk talk;
    talk.hear("WELCOME\nWHITE\n");
    talk.play("e3");
    talk.hear(answer);
    talk.wait(1s);
    ASSERT_TRUE(talk.client.our_turn()) << answer;
    EXPECT_EQ(to_string(talk.client.game().moves().back()), "f3");
  }
}

TEST(CourseClient, SaysWhatAServerDidWrong) {
  for (const auto& [answer, reason] : std::vector<std::pair<std::string, std::string>>{
           {"OK\na1\n", "played the illegal move a1"},
           {"OK\nz9\n", "played the illegal move z9"},
           {"OK\nf3\nd3\n", "played d3 out of turn"},
           {"ILLEGAL\nILLEGAL\nILLEGAL\nILLEGAL\n", "refused the legal move 'd 3'"},
           {"OK\nrow 3, column 6\n",
            "closed the connection after saying 'row 3, column 6', which is not in the protocol"},
           {std::string(1 << 20, ';'), "sent more than 1 MiB in one game"},
           {"OK\n", "closed the connection"}}) {
    Talk talk;
    talk.hear("WELCOME\nWHITE\n");
    talk.play("e3");
    talk.hear(answer);
    talk.client.connection_closed();
    EXPECT_EQ(talk.client.failure()->reason, reason);
  }
}

TEST(CourseClient, SendsNothingUntilTheLastMoveHasItsOk) {
  Talk talk;
  talk.hear("WELCOME\nWHITE\n");
  talk.play("e3");
  talk.wait(1min);
  talk.hear("f3\n");
  EXPECT_FALSE(talk.client.our_turn());
  talk.hear("OK\n");
  EXPECT_EQ(talk.play("g3"), "g3\r\n");
  EXPECT_EQ(talk.leave(), "");
  EXPECT_EQ(talk.hear("OK\n"), "abort\r\n");
}

TEST(CourseClient, WaitsOnlyOnceForAnOkThatNeverComes) {
  Talk talk;
  talk.hear("WELCOME\nWHITE\n");
  talk.play("e3");
  talk.hear("f3\n");
  talk.wait(3s);
  ASSERT_TRUE(talk.client.our_turn());
  talk.play("g3");
  talk.hear("e2\n");
  EXPECT_TRUE(talk.client.our_turn());
}

TEST(CourseClient, LeavesAServerThatNeverAnswers) {
  Talk talk;
  talk.hear("WELCOME\nWHITE\n");
  talk.play("e3");
  talk.leave();
  EXPECT_EQ(talk.wait(1s), "abort\r\n");
}

TEST(CourseClient, EndsCommandsWithANulIfTheGreetingDid) {
  EXPECT_EQ(Talk().hear("WELCOME\r\n\0"s), "local-AI\r\n\0"s);
}

TEST(CourseClient, DropsTheNulOnlyIfThatGetsTheSecondCommandAccepted) {
  for (const bool helps : {true, false}) {
    Talk talk({.difficulty = "easy"});
    talk.hear("WELCOME\n\0"s);
    EXPECT_EQ(talk.hear("WHITE\n"), "easy\r\n\0"s);
    EXPECT_EQ(talk.hear("ILLEGAL\n"), "easy\r\n");
    EXPECT_EQ(talk.hear("ILLEGAL\n"), "easy\r\n");
    talk.hear(helps ? "OK\n" : "ILLEGAL\n");
    EXPECT_EQ(talk.play("e3"), helps ? "e3\r\n"s : "e3\r\n\0"s);
  }
}

TEST(CourseClient, TriesCapitalsFirstWhereLocalAiIsAnsweredOk) {
  Talk talk;
  EXPECT_EQ(talk.hear("WELCOME\nOK\n"), "local-AI\r\nMEDIUM\r\n");
  EXPECT_EQ(talk.hear("ILLEGAL\n"), "medium\r\n");
}

TEST(CourseClient, GivesUpOnAPrivateDialogueAndQuotesIt) {
  Talk talk;
  talk.hear("Your \aname: ");
  for (int wait = 0; wait < 5; ++wait) talk.wait(3s);
  ASSERT_TRUE(talk.client.failure());
  EXPECT_EQ(talk.client.failure()->reason,
            "started no game after saying 'Your \\x07name:', which is not in the protocol");
}

TEST(CourseClient, KeepsWaitingForAServerThatIsOnlySlow) {
  Talk talk;
  talk.hear("Reversi server 2\nWELCOME\n");
  for (int wait = 0; wait < 5; ++wait) EXPECT_EQ(talk.wait(3s), "");
  talk.hear("WHITE\n");
  EXPECT_TRUE(talk.client.our_turn());
}

TEST(CourseClient, FollowsAnUndoAndARedoOnlyIfTheServerAcceptsThem) {
  Talk talk;
  talk.hear("WELCOME\nWHITE\n");
  talk.play("e3");
  talk.hear("OK\nf3\n");
  for (const auto& [command, answer, moves] :
       std::vector<std::tuple<const char*, const char*, int>>{
           {"undo", "ILLEGAL\n", 2}, {"undo", "OK\n", 0}, {"redo", "OK\n", 2}}) {
    EXPECT_EQ(talk.ask(command), upper_case(command) + "\r\n");
    talk.hear(answer);
    EXPECT_EQ(talk.client.confirmed(), moves);
    EXPECT_TRUE(talk.client.our_turn());
  }
  EXPECT_FALSE(talk.client.can_redo());
}

TEST(CourseClient, MakesCommentsPrintable) {
  Talk talk;
  talk.hear("WELCOME\n; \x1b[2Jbell\a \x9b\n");
  EXPECT_EQ(talk.client.take_comments(), std::vector{" bell\\x07 \\x9b"s});
}

}  // namespace
}  // namespace arbiter::course
