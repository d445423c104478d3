#include "sandbox/tool.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "files/files.hpp"
#include "files/scratch_folder.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Tool : public testing::Test {
 protected:
  ToolRun run_script(const std::string& script, Duration limit = 60s) {
    return run_tool({"/bin/sh", "-c", script}, build_policy(folder_.path(), {}, 64), limit);
  }

  std::string excess_of(const std::string& script, Duration limit = 60s) {
    try {
      return "it passed no limit: " + run_script(script, limit).output;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::OverLimit);
      return error.what();
    }
  }

  ScratchFolder folder_;
};

TEST_F(Tool, MakeBuildsAProgramThatCanBeRun) {
  replace_file(folder_.path() / "bot.c", "int main(void) { return 7; }");
  EXPECT_EQ(run_script("make -s bot && ./bot").status.value, 7);
}

TEST_F(Tool, ItEndsWithItsFirstProcess) {
  const ToolRun run = run_script("sleep 1000 & echo out; echo error >&2");
  EXPECT_TRUE(run.succeeded());
  EXPECT_EQ(run.output, "out\nerror\n");
}

TEST_F(Tool, OfALongOutputTheStartAndTheEndAreKept) {
  const std::string output = run_script("seq 100000").output;
  EXPECT_TRUE(output.starts_with("1\n2\n") && output.ends_with("\n100000\n"));
  EXPECT_LT(output.size(), 30'000U);
}

TEST_F(Tool, KillingItselfIsItsOwnFailure) { EXPECT_FALSE(run_script("kill -9 $$").succeeded()); }

TEST_F(Tool, EachLimitIsNamed) {
  EXPECT_THAT(excess_of("while :; do (true); done", 100ms), HasSubstr("limit of 100ms"));
  EXPECT_THAT(excess_of("sleep 1000", 100ms), HasSubstr("limit of 100ms"));
  EXPECT_THAT(excess_of("while :; do sleep 1000 & done"), HasSubstr("256 processes"));
  EXPECT_THAT(excess_of("tail /dev/zero"), HasSubstr("64 MB of memory"));
}

}  // namespace
}  // namespace arbiter
