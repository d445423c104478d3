#include "gateway/allow_list.hpp"

#include <gtest/gtest.h>

namespace arbiter::gateway {
namespace {

TEST(AllowList, CoversABlockAndARangeToTheirEdges) {
  const auto list = AllowList::parse({"192.0.2.64/27:4000-4009", "[2001:db8::/32]:23"});
  EXPECT_TRUE(list.covers("192.0.2.64", 4000));
  EXPECT_TRUE(list.covers("192.0.2.95", 4009));
  EXPECT_TRUE(list.covers("::ffff:192.0.2.70", 4005));
  EXPECT_TRUE(list.covers("2001:db8:1::1", 23));
  EXPECT_FALSE(list.covers("192.0.2.63", 4000));
  EXPECT_FALSE(list.covers("192.0.2.96", 4000));
  EXPECT_FALSE(list.covers("192.0.2.70", 3999));
  EXPECT_FALSE(list.covers("192.0.2.70", 4010));
  EXPECT_FALSE(list.covers("2001:db9::1", 23));
}

TEST(AllowList, MatchesAWholeNameInAnyCase) {
  const auto list = AllowList::parse({"Lab.Example.edu:4000"});
  EXPECT_TRUE(list.names({"lab.example.EDU", 4000}));
  EXPECT_FALSE(list.may_allow({"lab.example.edu", 4001}));
  EXPECT_FALSE(list.may_allow({"x.lab.example.edu", 4000}));
}

TEST(AllowList, KnowsLoopbackFromAllElse) {
  const auto list = AllowList::loopback();
  for (const char* address : {"127.0.0.1", "127.9.9.9", "::1"}) {
    EXPECT_TRUE(list.covers(address, 1));
  }
  for (const char* address : {"0.0.0.0", "::", "128.0.0.1", "x"}) {
    EXPECT_FALSE(list.covers(address, 1));
  }
  EXPECT_FALSE(AllowList().may_allow({"127.0.0.1", 4000}));
}

TEST(AllowList, RefusesAMalformedEntry) {
  for (const char* entry : {"", "host", ":80", "host:0", "host:9-8", "host:1-65536",
                            "10.0.0.0/33:1", "10.0.0.256:1", "host/8:1", "a b:1", "10.0.0.0/:1"}) {
    EXPECT_THROW(AllowList::parse({entry}), Error) << entry;
  }
}

}  // namespace
}  // namespace arbiter::gateway
