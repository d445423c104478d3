#include "agents/engine_replies.hpp"

#include <gtest/gtest.h>

namespace arbiter {
namespace {

TEST(EngineReplies, AGtpResponseIsAcceptedOrRefused) {
  const GtpResponse move = parse_gtp_response("= F5").value_or(GtpResponse{});
  const GtpResponse refusal = parse_gtp_response("? illegal move").value_or(GtpResponse{});
  EXPECT_EQ(std::pair(move.refused, move.text), std::pair(false, std::string("f5")));
  EXPECT_TRUE(refusal.refused);
  EXPECT_TRUE(parse_gtp_response("="));
}

TEST(EngineReplies, AnNBoardMoveIsReadWithoutItsScoreAndTime) {
  for (const char* line : {"=== F5", "=== F5/1.50/0.2", "=== f5 1.50 0.2", "=== F5//0.2"}) {
    EXPECT_EQ(parse_nboard_move(line), "f5") << line;
  }
  EXPECT_EQ(parse_nboard_move("=== PA"), "pass");
}

TEST(EngineReplies, TheRuleOfABannerIsNoReply) {
  for (const char* line : {"", "==========", "==== An engine ====", "??? no book", "status = 1"}) {
    EXPECT_FALSE(parse_gtp_response(line)) << line;
    EXPECT_FALSE(parse_nboard_move(line)) << line;
  }
}

TEST(EngineReplies, APongAnswersOnlyItsOwnPing) {
  EXPECT_TRUE(is_nboard_pong("pong 1", 1));
  EXPECT_FALSE(is_nboard_pong("pong 11", 1));
}

}  // namespace
}  // namespace arbiter
