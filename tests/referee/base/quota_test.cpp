#include "quota/quota.hpp"

#include <atomic>
#include <latch>
#include <vector>

#include <gmock/gmock.h>

#include "errors/catch_error.hpp"
#include "quota/daily_allowance.hpp"
#include "quota/fair_pool.hpp"

namespace arbiter {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class QuotaTest : public testing::Test {
 protected:
  // Returns the refusal, or nothing. `who` is a letter for the address, and then the connection.
  std::string take(const std::string& who, Instant idle_at = Instant::max(), int amount = 1) {
    const auto refusal = catch_error([&] {
      holds.push_back(quota.take(
          {who.substr(0, 1), who}, [this, who] { dropped.push_back(who); }, idle_at, amount));
    });
    return refusal ? refusal->what() : "";
  }

  void take_all(const std::vector<std::string>& callers, Instant idle_at = Instant::max()) {
    for (const std::string& who : callers) EXPECT_EQ(take(who, idle_at), "") << who;
  }

  Quota quota{
      {.name = "test", .what = "things", .total = 6, .per_address = 5, .per_connection = 4}};
  std::vector<Quota::Handle> holds;
  std::vector<std::string> dropped;
};

TEST_F(QuotaTest, EachLimitIsNamedAndWhatIsGivenBackCanBeTakenAgain) {
  take_all({"a1", "a1", "a1", "a1"});
  EXPECT_EQ(take("a1"), "one connection may have 4 things");
  holds.clear();
  take_all({"a1", "a2", "a3", "a4", "a5"});
  EXPECT_EQ(take("a6"), "one address may have 5 things");
  holds.clear();
  take_all({"a1", "b1", "c1", "d1", "e1", "f1"});
  EXPECT_EQ(take("g1"), "the referee is at its limit of 6 things");
  EXPECT_THAT(dropped, IsEmpty());
}

TEST_F(QuotaTest, TheLargestHolderMakesRoomUntilTheSharesAreEven) {
  take_all({"a1", "a1", "a1", "a1", "a2", "b1", "b1", "b1"});
  EXPECT_THAT(dropped, ElementsAre("a1", "a1"));
  EXPECT_THAT(take("b1"), HasSubstr("limit"));
  EXPECT_THAT(take("a1"), HasSubstr("limit"));
}

TEST_F(QuotaTest, ANeighbourMakesRoomAtAFullAddress) {
  take_all({"a1", "a1", "a1", "a1", "a2", "a3"});
  EXPECT_THAT(dropped, ElementsAre("a1"));
}

TEST_F(QuotaTest, AmongEqualsTheLongestIdleGoesFirstAndTheBusyNever) {
  take_all({"a1", "a2", "a3"});
  take_all({"a4"}, now() - std::chrono::seconds(1));
  take_all({"a5"}, now() - std::chrono::seconds(2));
  take_all({"a6", "a7"});
  EXPECT_THAT(take("a8"), HasSubstr("one address"));
  EXPECT_THAT(dropped, ElementsAre("a5", "a4"));
}

TEST_F(QuotaTest, AFloodCannotPushOutASmallerHolderThoughItIsIdle) {
  take_all({"b1", "c1"}, now());
  take_all({"a1", "a2", "a3", "a4"});
  EXPECT_THAT(take("a5"), HasSubstr("limit"));
  EXPECT_THAT(dropped, IsEmpty());
}

TEST_F(QuotaTest, OneConnectionCannotPushOutTheBusyPlayersOfALargerClass) {
  take_all({"b1", "b1", "a1", "a2", "a3", "a4"});
  EXPECT_THAT(take("b1"), HasSubstr("limit"));
  EXPECT_THAT(dropped, IsEmpty());
}

TEST_F(QuotaTest, AHoldGrowsOnlyIntoRoomAndADroppedOneGivesNothingBackTwice) {
  EXPECT_EQ(take("a1", Instant::max(), 4), "");
  take_all({"b1"});
  EXPECT_THROW(holds[1]->resize(4), Error);
  take_all({"c1", "d1"});
  EXPECT_TRUE(holds[0]->is_dropped());
  holds[0] = nullptr;
  take_all({"e1", "f1", "g1"});
  EXPECT_THAT(take("h1"), HasSubstr("limit"));
}

TEST(DailyAllowance, AConnectionAndAnAddressRunOutAloneAndStartAfreshTheNextDay) {
  DailyAllowance allowance("test", "things");
  const Instant start = now();
  const auto refusal = [&](const Caller& caller, int hours = 0) -> std::string {
    const auto failure = catch_error([&] {
      allowance.require(caller, {.per_address = 5, .per_connection = 3},
                        start + std::chrono::hours(hours));
    });
    return failure ? failure->what() : "";
  };
  allowance.charge({"a", "1"}, 3, start);
  EXPECT_EQ(refusal({"a", "1"}), "one connection may have 3 things a day");
  EXPECT_EQ(refusal({"a", "2"}), "");
  allowance.charge({"a", "2"}, 2, start);
  EXPECT_EQ(refusal({"a", "3"}, 23), "one address may have 5 things a day");
  EXPECT_EQ(refusal({"b", "1"}, 23), "");
  EXPECT_EQ(refusal({"a", "1"}, 24), "");
}

TEST(Caller, AnAddressHasOneSpellingAndANetworkOfIpv6IsOneAddress) {
  EXPECT_EQ(Caller::at("::ffff:10.0.0.1", ""), Caller::at("10.0.0.1", ""));
  EXPECT_EQ(Caller::at("2001:DB8::1:2:3:4", "").address, "2001:db8::");
  EXPECT_EQ(canonical_address("fe80:0::1%eth0"), "fe80::1");
  for (const char* text : {"", "1", "abc", "localhost", "10.0.0.1:80", "10.0.0.256"}) {
    EXPECT_EQ(canonical_address(text), "") << text;
  }
}

TEST(FairQueue, AddressesTakeTurnsAndSoDoTheConnectionsOfEach) {
  FairQueue<std::string> queue;
  for (const std::string item : {"a1x", "a1y", "a1z", "a2x", "b1x", "b1y", "c1x"}) {
    queue.push({item.substr(0, 1), item.substr(0, 2)}, item);
  }
  queue.erase({"c", "c1"}, "c1x");
  std::vector<std::string> order;
  while (const auto item = queue.pop([](const Caller&) { return true; })) order.push_back(*item);
  EXPECT_THAT(order, ElementsAre("a1x", "b1x", "a2x", "b1y", "a1y", "a1z"));
  EXPECT_EQ(queue.size(), 0U);
}

TEST(FairPool, AFloodLeavesThreadsForOthersAndAllOfThemLeaveOneForTheOperator) {
  std::latch others_running(2);
  std::latch operator_served(1);
  std::atomic<int> done = 0;
  FairPool pool(4);
  const auto block = [&] {
    operator_served.wait();
    ++done;
  };
  for (int task = 0; task < 50; ++task) pool.post(Caller{"a", "flood"}, block);
  for (const char* other : {"one", "two"}) {
    pool.post(Caller{"a", other}, [&] {
      others_running.count_down();
      block();
    });
  }
  others_running.wait();
  pool.post(Caller{"a", "three"}, block);
  pool.post(std::nullopt, [&] { operator_served.count_down(); });
  pool.join();
  EXPECT_EQ(done, 53);
}

}  // namespace
}  // namespace arbiter
