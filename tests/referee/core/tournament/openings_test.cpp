#include "tournament/openings.hpp"

#include <set>

#include <gmock/gmock.h>

#include "games/shipped.hpp"

namespace arbiter::tournament {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

OpeningList reversi_openings(std::string_view text) {
  return parse_openings(text, shipped_games().find(""), {});
}

auto refusal(const std::string& text) { return ThrowsMessage<Error>(HasSubstr(text)); }

TEST(Openings, AreTheSameHoweverTheyAreSpelled) {
  for (const char* text : {"f5d6c3", "F5 D6 C3\r\n", "\n# mine\n1. f5 d6 2. c3 # tiger\n\n",
                           "\"f5\",\"d6\",\"c3\",,", "Balanced openings, 2024\nf5d6c3"}) {
    EXPECT_THAT(reversi_openings(text).lines, ElementsAre("f5 d6 c3")) << text;
  }
}

TEST(Openings, OfAnyGameMayRunTogetherAndHaveNames) {
  EXPECT_THAT(parse_openings("Lines for 2 players\n1. 1a1,2b2  Corner, then centre\n1a14d4",
                             shipped_games().find("qubic"), {})
                  .lines,
              ElementsAre("1a1 2b2 # Corner, then centre", "1a1 4d4"));
}

TEST(Openings, MayBeTheUsualFourDiscsAsAPosition) {
  const std::string squares = std::string(27, '-') + "OX------XO" + std::string(27, '-');
  EXPECT_THAT(reversi_openings(squares + " X; F5:+0;\n" + squares + "O e3").lines,
              ElementsAre(squares + "X ", squares + "O e3"));
}

TEST(Openings, MayWriteAPassOrLeaveItOut) {
  EXPECT_EQ(reversi_openings("c4c3c2b2e6c1a1a3f6").lines,
            reversi_openings("c4c3c2b2e6c1a1a3 pass f6").lines);
}

TEST(Openings, ThatAreIllegalAreRefusedByLineAndMoveEvenOnTheFirstLine) {
  EXPECT_THAT([] { reversi_openings("f5d6\n\nf5d6d6"); }, refusal("line 3: move 3: d6 is taken"));
  EXPECT_THAT([] { reversi_openings("a1b2\nf5d6"); }, refusal("line 1: move 1: a1 flips nothing"));
  EXPECT_THAT([] { reversi_openings("f5\nnonsense"); }, refusal("line 2"));
  EXPECT_THAT([] { reversi_openings("f5 d6 oops c3"); }, refusal("line 1: move 3"));
  EXPECT_THAT([] { reversi_openings("only a title\n"); }, refusal("no opening"));
}

TEST(Openings, OfAListAreAllUsedBeforeAnyComesAgain) {
  v1::MatchSettings settings;
  settings.set_openings_text("f5\ne6\nd3\nc4\n");
  const Openings openings(settings, shipped_games().find(""), {});
  std::set<Opening> used;
  for (int deal = 0; deal < 4; ++deal) used.insert(openings.for_deal(deal));
  EXPECT_EQ(used.size(), 4);
}

TEST(Openings, AtRandomAreRefusedWhereTheGameWouldBeOver) {
  v1::MatchSettings settings;
  settings.set_openings("random:70");
  EXPECT_THAT([&] { Openings(settings, shipped_games().find(""), {}); }, refusal("too long"));
}

}  // namespace
}  // namespace arbiter::tournament
