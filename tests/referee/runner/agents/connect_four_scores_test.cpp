#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

#include "agents/player_resolver.hpp"
#include "games/registry.hpp"
#include "rules/rules_libraries.hpp"

namespace arbiter {
namespace {

// The lines of these files are a position's columns, and its exact score for the side to move.
class ConnectFourHard : public testing::TestWithParam<const char*> {};

TEST_P(ConnectFourHard, GivesTheExactScoreOfEveryPosition) {
  const char* data = std::getenv("ARBITER_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "ARBITER_TEST_DATA is not set";
  RulesLibraries libraries;
  const Rules& rules = libraries.find("connect-four");
  PlayerResolver resolver({});
  PlainWaiter waiter;
  const auto agent = resolver.resolve("hard", rules, {})->make_agent();
  ASSERT_FALSE(agent->start({&rules, {}}, waiter));

  std::ifstream file(std::filesystem::path(data) / "connect-four" / GetParam());
  int count = 0;
  int score = 0;
  for (std::string columns; file >> columns >> score; ++count) {
    const auto state = start_game(rules);
    std::vector<std::string> history;
    for (const char column : columns) history.push_back(state->apply({&column, 1}).text);
    const Question question{state->view(spectator),
                            history,
                            state->legal_moves(),
                            {.move_limit = std::chrono::seconds(60)}};
    const Answer answer = agent->answer(question, waiter);
    ASSERT_TRUE(answer.report && answer.report->has_score()) << columns;
    ASSERT_EQ(answer.report->score(), score) << columns;

    if (count % 200 != 0) continue;
    const MoveScore best =
        std::ranges::max(agent->analyze(question, waiter), {},
                         [](const auto& found) { return std::pair(found.score, found.exact); });
    EXPECT_EQ(best.score, score) << columns;
    EXPECT_TRUE(best.exact) << columns;
  }
  EXPECT_EQ(count, 1000);
}

INSTANTIATE_TEST_SUITE_P(PublicSets, ConnectFourHard,
                         testing::Values("begin-easy.txt", "middle-easy.txt", "end-easy.txt"));

}  // namespace
}  // namespace arbiter
