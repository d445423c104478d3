#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "web/bridge/outbox.hpp"
#include "web/bridge/rates.hpp"

namespace arbiter::web {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

Reply reply(Reply::Kind kind, const std::string& text) {
  return {kind, std::make_shared<const std::string>(text)};
}

std::vector<std::string> drain(Outbox& outbox) {
  std::vector<std::string> frames;
  while (const auto frame = outbox.pop()) frames.push_back(*frame);
  return frames;
}

TEST(Outbox, KeepsEveryStateForAReaderThatKeepsUp) {
  Outbox outbox;
  outbox.push(1, reply(Reply::State, "own move"));
  outbox.push(1, reply(Reply::State, "answer"));
  EXPECT_THAT(drain(outbox), ElementsAre("1 own move", "1 answer"));
}

TEST(Outbox, GivesASlowReaderTheNewestStateAndAllThatIsNoState) {
  Outbox outbox;
  outbox.push(2, reply(Reply::State, "another call's"));
  outbox.push(3, reply(Reply::Response, "hint"));
  for (int view = 0; view < Outbox::max_states; ++view) outbox.push(1, reply(Reply::State, "old"));
  outbox.push(1, reply(Reply::State, "newest"));
  outbox.push(1, reply(Reply::End, "end"));
  EXPECT_THAT(drain(outbox), ElementsAre("2 another call's", "3 hint", "1 newest", "1 end"));
}

TEST(Outbox, OverflowsOnlyWithWhatCannotBeDropped) {
  Outbox outbox;
  for (int view = 0; view < 5000; ++view) outbox.push(1, reply(Reply::State, "view"));
  EXPECT_FALSE(outbox.overflows());
  outbox.push(2, reply(Reply::Response, std::string(Outbox::max_bytes, 'x')));
  EXPECT_TRUE(outbox.overflows());
}

TEST(TokenBucket, GivesABurstAndThenItsRate) {
  TokenBucket bucket(3, 2);
  const auto taken_at = [&, start = TokenBucket::Clock::now()](auto later) {
    int taken = 0;
    while (bucket.take(start + later)) ++taken;
    return taken;
  };
  EXPECT_EQ(taken_at(0s), 3);
  EXPECT_EQ(taken_at(1s), 2);
  EXPECT_EQ(taken_at(1h), 3);
}

TEST(Rates, RememberWhatWasSpentOnAnEarlierConnection) {
  RatesByAddress all;
  const auto now = TokenBucket::Clock::now() + 1h;
  for (const auto rates = all.of("one"); rates->costly_calls.take(now);) continue;
  EXPECT_TRUE(all.of("another")->costly_calls.take(now));
  EXPECT_FALSE(all.of("one")->costly_calls.take(now));
}

}  // namespace
}  // namespace arbiter::web
