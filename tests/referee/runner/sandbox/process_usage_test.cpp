#include "sandbox/process_usage.hpp"

#include <future>
#include <thread>

#include <gtest/gtest.h>
#include <unistd.h>

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Tests run on the first thread, which is the one that is counted.
ProcessUsage::Sleeps own_sleeps() {
  return ProcessUsage(::getpid()).sleeps().value_or(ProcessUsage::Sleeps{-1, -1});
}

TEST(ProcessUsage, ASleepThatIsOverHasBegunAndEnded) {
  const auto before = own_sleeps();
  std::this_thread::sleep_for(200ms);
  const auto after = own_sleeps();
  EXPECT_GT(after.ended, before.begun);
  EXPECT_EQ(after.ended, after.begun);
}

TEST(ProcessUsage, ASleepUnderWayHasNotEnded) {
  const auto await_sleep = [] {
    for (int tries = 0; tries < 10'000; ++tries) {
      if (const auto sleeps = own_sleeps(); sleeps.ended == sleeps.begun - 1) return true;
      std::this_thread::sleep_for(1ms);
    }
    return false;
  };
  EXPECT_TRUE(std::async(std::launch::async, await_sleep).get());
}

TEST(ProcessUsage, NothingIsKnownOfAProcessThatIsGone) { EXPECT_FALSE(ProcessUsage(-1).sleeps()); }

}  // namespace
}  // namespace arbiter
