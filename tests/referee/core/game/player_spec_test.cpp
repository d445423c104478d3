#include "game/player_spec.hpp"

#include <filesystem>

#include <gtest/gtest.h>

namespace arbiter {
namespace {

TEST(PlayerSpec, HasANameAndOptions) {
  const auto spec = PlayerSpec::parse(" ladder:level=7, style = calm ");
  EXPECT_EQ(spec.name, "ladder");
  EXPECT_EQ(spec.options, (OptionMap{{"level", "7"}, {"style", "calm"}}));
  EXPECT_EQ(to_string(spec), "ladder:level=7,style=calm");
  EXPECT_FALSE(spec.is_path());
}

TEST(PlayerSpec, KeepsTheCommasAndColonsOfACommand) {
  const auto spec = PlayerSpec::parse("nboard:cmd=./a:b --cores=1,2 x.so,depth=8");
  EXPECT_EQ(spec.options, (OptionMap{{"cmd", "./a:b --cores=1,2 x.so"}, {"depth", "8"}}));
  EXPECT_FALSE(spec.is_path());
}

TEST(PlayerSpec, KeepsTheColonsOfAPath) {
  EXPECT_EQ(PlayerSpec::parse("./10:30/mine.so").name, "./10:30/mine.so");
  EXPECT_EQ(PlayerSpec::parse("./10:30/mine.so:a=1").name, "./10:30/mine.so");
  EXPECT_TRUE(PlayerSpec::parse("mine.so").is_path());
}

TEST(PlayerSpec, RefusesWhatIsNotOne) {
  for (const char* text : {"", ":a=1", "ladder:7", "ladder:=7", "ladder:a=1,a=2"}) {
    EXPECT_THROW(PlayerSpec::parse(text), Error) << text;
  }
  EXPECT_THROW(PlayerSpec::parse(std::string(5000, 'a')), Error);
}

TEST(PlayerSpec, IsMadeAbsoluteOnlyIfItIsAPath) {
  EXPECT_EQ(absolute_player("./mine.so:a=1"), std::filesystem::current_path() / "mine.so:a=1");
  EXPECT_EQ(absolute_player("medium"), "medium");
}

}  // namespace
}  // namespace arbiter
