#include <gmock/gmock.h>

#include "agents/player_resolver.hpp"
#include "games/shipped.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

class HostedPlugin : public testing::TestWithParam<bool> {
 protected:
  std::unique_ptr<Agent> started(std::string_view spec) {
    auto agent = resolver.resolve(spec, rules, options)->make_agent();
    EXPECT_FALSE(agent->start({&rules, options}, waiter));
    return agent;
  }

  const Rules& rules = shipped_games().find("reversi");
  OptionMap options = complete_options(rules, {});
  PlayerResolver resolver{{.trusted = GetParam()}};
  PlainWaiter waiter;
};

TEST_P(HostedPlugin, PlaysWholeGamesInOneHost) {
  const auto agent = started("easy");
  for (int game = 0; game < 3; ++game) {
    const auto state = start_game(rules);
    std::vector<std::string> history;
    while (state->mover().kind != Mover::Nobody) {
      std::string move = "pass";
      if (state->mover().kind == Mover::Player) {
        const Answer answer = agent->answer(
            {state->view(state->mover().seat), history, state->legal_moves(), {.bank = 10s}},
            waiter);
        ASSERT_FALSE(answer.fault) << answer.fault->reason;
        EXPECT_EQ(answer.timing.charged + answer.timing.delay, answer.timing.wall);
        move = answer.move;
      }
      history.push_back(state->apply(move).text);
    }
    ASSERT_TRUE(agent->finish(history));
    ASSERT_FALSE(agent->start({&rules, options}, waiter));
  }
}

TEST_P(HostedPlugin, TakesAHistoryLongerThanAFrame) {
  const std::vector<std::string> history(20'000, "a-long-move");
  const Answer answer = started("random")->answer({"", history, {"x"}, {.bank = 10s}}, waiter);
  EXPECT_EQ(answer.move, "x");
}

INSTANTIATE_TEST_SUITE_P(ConfinedOrTrusted, HostedPlugin, testing::Bool());

}  // namespace
}  // namespace arbiter
