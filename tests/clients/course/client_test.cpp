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
    client.play(*Square::parse(move));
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
  EXPECT_EQ(talk.hear("OK\nOK\n"), "HARD\r\n");
  EXPECT_EQ(talk.play("e3"), "e3\r\n");
  EXPECT_EQ(talk.hear("ILLEGAL\n"), "d3\r\n");
  talk.hear("OK\nC3\n");
  EXPECT_EQ(talk.client.color(), Color::Black);
  EXPECT_EQ(talk.client.confirmed(), 2);
  talk.client.leave();
  EXPECT_EQ(talk.client.take_output(), "EXIT\r\n");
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
        "; d3 is bad\nOK ; good\n  f3\n"s, "OK\nThinking about d3\nf3"s}) {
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
           {"ILLEGAL\nILLEGAL\n", "refused the legal move 'd3'"},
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

TEST(CourseClient, MakesCommentsPrintable) {
  Talk talk;
  talk.hear("WELCOME\n; \x1b[2Jbell\a \x9b\n");
  EXPECT_EQ(talk.client.take_comments(), std::vector{" bell\\x07 \\x9b"s});
}

}  // namespace
}  // namespace arbiter::course
