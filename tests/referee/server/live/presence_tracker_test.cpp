#include "live/presence_tracker.hpp"

#include <gtest/gtest.h>

namespace arbiter {
namespace {

using namespace std::chrono_literals;

constexpr Instant start{100s};
constexpr Seat black{0};

PresenceTracker after_one_call() {
  PresenceTracker presence(2, false, 3s);
  presence.sample(start);
  presence.called(black, start);
  return presence;
}

TEST(PresenceTracker, AHolderHasGoneOnceTheHoldIsOver) {
  PresenceTracker presence = after_one_call();
  for (Instant when = start; when <= start + 3s; when += PresenceTracker::poll_interval) {
    presence.sample(when);
    EXPECT_EQ(presence.has_gone(black), when == start + 3s);
  }
}

TEST(PresenceTracker, TheHoldBeginsAgainAfterAStall) {
  PresenceTracker presence = after_one_call();
  presence.sample(start + 3100ms);
  EXPECT_EQ(presence.next_due(), start + 6100ms);
}

}  // namespace
}  // namespace arbiter
