#include "play/core_budget.hpp"

#include <gmock/gmock.h>

#include "referee/fake_players.hpp"

namespace arbiter {
namespace {

using Claim = CoreBudget::Claim;

// Whether the claim gets a core with no waiting.
bool gets_core(Claim& claim) {
  std::stop_source stop;
  stop.request_stop();
  return claim.wait_for_core(stop.get_token());
}

// Takes all the cores that one kind of work can have now.
struct Job {
  Job(CoreBudget& budget, Priority priority) {
    while (gets_core(claims.emplace_back(budget, priority))) ++cores;
  }

  std::deque<Claim> claims;
  int cores = 0;
};

TEST(CoreBudget, JobsOfOneKindShareTheCores) {
  CoreBudget budget(4);
  EXPECT_EQ(Job(budget, Priority::OperatorJob).cores, 4);
  const Job first(budget, Priority::OperatorJob);
  EXPECT_EQ(Job(budget, Priority::OperatorJob).cores, 0);
}

TEST(CoreBudget, PeoplesGamesComeFirstThenTheOperatorsJobsThenVisitors) {
  CoreBudget budget(4);
  Claim person(budget, Priority::LiveGame);
  person.take_now();
  const Job tournament(budget, Priority::OperatorJob);
  EXPECT_EQ(tournament.cores, 3);
  EXPECT_EQ(Job(budget, Priority::VisitorJob).cores, 1) << "so that it does not starve";
  EXPECT_EQ(Job(budget, Priority::Hint).cores, 3);
}

TEST(CoreBudget, TheOperatorNeverWaitsForAVisitorWhoThenGivesWay) {
  CoreBudget budget(3);
  Job visitor(budget, Priority::VisitorJob);
  const Job tournament(budget, Priority::OperatorJob);
  EXPECT_EQ(tournament.cores, 3);
  EXPECT_FALSE(gets_core(visitor.claims[0]));
  EXPECT_FALSE(gets_core(visitor.claims[1]));
  EXPECT_TRUE(gets_core(visitor.claims[2]));
}

TEST(CoreBudget, AVisitorsSlowGameDoesNotKeepOtherVisitorsWaiting) {
  CoreBudget budget(1, std::chrono::milliseconds(10));
  Claim tournament(budget, Priority::OperatorJob);
  Claim slow(budget, Priority::VisitorJob);
  ASSERT_TRUE(gets_core(tournament) && gets_core(slow));
  Claim other(budget, Priority::VisitorJob);
  ASSERT_TRUE(other.wait_for_core({}));
  EXPECT_TRUE(gets_core(other)) << "its next game does not wait again";
  EXPECT_EQ(Job(budget, Priority::OperatorJob).cores, 0) << "the operator's games may be long";
}

TEST(CoreBudget, TheOperatorKeepsHalfTheCoresHoweverManyPeoplePlay) {
  CoreBudget budget(8);
  std::deque<Claim> people;
  for (int game = 0; game < 100; ++game) people.emplace_back(budget, Priority::LiveGame).take_now();
  EXPECT_EQ(Job(budget, Priority::OperatorJob).cores, 4);
}

TEST(CoreBudget, OneConnectionsGamesLeaveCoresForOthers) {
  CoreBudget budget(2);
  EXPECT_EQ(Job(budget, Priority::LiveGame).cores, 2);
  const Job greedy(budget, Priority::LiveGame);
  Claim other(budget, Priority::LiveGame, {"", "another"});
  EXPECT_TRUE(gets_core(other));
}

TEST(CoreBudget, ALongThoughtIsOverdueOnlyWhileAnotherGameCannotStart) {
  CoreBudget budget(1, std::chrono::microseconds(1));
  std::deque<Claim> thinking;
  for (int game = 0; game < 4; ++game) thinking.emplace_back(budget, Priority::LiveGame).take_now();
  EXPECT_FALSE(thinking.front().is_overdue());
  bool woken = false;
  Claim waiting(budget, Priority::LiveGame, {"", "another"});
  waiting.ask([&] { woken = true; });
  wait_until([&] { return thinking.front().is_overdue(); });
  thinking.pop_front();
  EXPECT_TRUE(woken && waiting.is_held());
  EXPECT_FALSE(thinking.front().is_overdue());
}

TEST(CoreBudget, WorkOfOneKindTakesTurns) {
  CoreBudget budget(1);
  Claim holder(budget, Priority::VisitorJob);
  ASSERT_TRUE(gets_core(holder));
  std::vector<int> order;
  std::vector<std::jthread> threads;
  for (int number = 1; number <= 3; ++number) {
    threads.emplace_back([&, number] {
      Claim claim(budget, Priority::VisitorJob);
      if (claim.wait_for_core({})) order.push_back(number);
    });
    wait_until([&] { return budget.waiting() == number; });
  }
  ASSERT_TRUE(holder.wait_for_core({}));
  EXPECT_THAT(order, testing::ElementsAre(1, 2, 3));
}

}  // namespace
}  // namespace arbiter
