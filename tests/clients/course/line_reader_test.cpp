#include "course/line_reader.hpp"

#include <gtest/gtest.h>

namespace arbiter::course {
namespace {

std::optional<Line> after_silence(std::initializer_list<std::string_view> reads) {
  LineReader reader;
  for (const std::string_view read : reads) reader.feed(read, Instant{});
  return reader.take_after_silence(Instant{} + std::chrono::seconds(1),
                                   [](std::string_view) { return true; });
}

TEST(LineReader, ACommandWithNoEndingIsTakenAfterSilenceUnlessItWasTyped) {
  EXPECT_TRUE(after_silence({"e3"}));
  EXPECT_FALSE(after_silence({"e", "3"}));
  EXPECT_FALSE(after_silence({"\x1b[3~", "e", "3"}));
}

}  // namespace
}  // namespace arbiter::course
