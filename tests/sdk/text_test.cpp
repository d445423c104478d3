#include <gmock/gmock.h>

#include <arbiter/options.hpp>
#include <arbiter/text.hpp>

namespace arbiter {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Printable, KeepsAccentsAndEscapesWhatCouldDriveATerminal) {
  EXPECT_EQ(printable("Zoë 日本"), "Zoë 日本");
  EXPECT_EQ(printable("a\x1b[2J\n"), "a\\x1b[2J\\x0a");
  EXPECT_EQ(printable("a\nb", "\n"), "a\nb");
  EXPECT_EQ(printable("\xc2\x9b"), "\\xc2\\x9b");
}

TEST(Printable, EscapesWhatIsNotUtf8) {
  EXPECT_EQ(printable("\xe9t\xc3"), "\\xe9t\\xc3");
  EXPECT_EQ(printable("\xc0\xaf"), "\\xc0\\xaf");
  EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
}

TEST(Options, AValueThatDoesNotFitNamesTheOptionAndItsRange) {
  Options options(OptionMap{{"level", "10"}});
  EXPECT_THAT(
      [&] { options.integer("level", 1, 1, 9); },
      ThrowsMessage<Error>(HasSubstr("level must be a whole number from 1 to 9, not '10'")));
}

TEST(Options, AKeyThatNobodyReadIsRefused) {
  Options options(OptionMap{{"levle", "3"}});
  EXPECT_EQ(options.integer("level", 1, 1, 9), 1);
  EXPECT_THAT([&] { options.refuse_unknown(); },
              ThrowsMessage<Error>(HasSubstr("unknown option 'levle'; try level")));
}

}  // namespace
}  // namespace arbiter
