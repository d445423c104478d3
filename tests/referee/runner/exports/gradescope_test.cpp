#include <gmock/gmock.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "exports/hand_in.hpp"

namespace arbiter::exports {
namespace {

using testing::HasSubstr;

std::string submitters_in(const std::string& text) try {
  std::vector<std::string> found;
  for (const HandIn& hand_in : parse_gradescope_metadata(text, "/export")) {
    for (const Submitter& submitter : hand_in.submitters) {
      found.push_back(hand_in.path.filename().native() + ':' + submitter.id + '=' + submitter.name);
    }
  }
  return join(found, "/");
} catch (const Error& error) {
  return error.what();
}

std::string repeated(const std::string& text, int times) {
  return join(std::vector(times, text), "");
}

TEST(Gradescope, ReadsMetadataAsRubyWritesIt) {
  EXPECT_EQ(submitters_in(R"(---
submission_1:
  :history:
  - :submitters: &1
    - :name: !binary |-
        Wm/DqyBTYW1wbGU=
      :sid: '007'
    :results: {tests: [{":name": other}]}
  :submitters: *1
...
submission_2:
  :submitters: &1
  - :name: 'null'
    :sid:
    :email: b@x
...
)"),
            "submission_1:007=Zoë Sample/submission_2:b@x=null");
  EXPECT_EQ(submitters_in(""), "");
}

TEST(Gradescope, NamesWhatIsWrongWithMetadata) {
  EXPECT_THAT(submitters_in("a:\n  b: c: d"), HasSubstr("line 2: not YAML"));
  EXPECT_THAT(submitters_in("a: *b"), HasSubstr("line 1: the alias 'b' has no anchor"));
  EXPECT_THAT(submitters_in("- a"), HasSubstr("does not list submissions"));
  EXPECT_THAT(submitters_in("a: &a {':submitters': *a}"), HasSubstr("needs a list"));
  EXPECT_THAT(submitters_in("a: " + std::string(100'000, '[')), HasSubstr("nested over 256 deep"));
}

TEST(Gradescope, CountsWhatAliasesMultiply) {
  std::string text = "s: &team {':submitters': [&ann {':sid': 7}" + repeated(", *ann", 99) + "]}\n";
  for (int number = 1; number < 100; ++number) text += "s" + std::to_string(number) + ": *team\n";
  EXPECT_EQ(parse_gradescope_metadata(text, "/export").size(), 100U);
  EXPECT_THAT(submitters_in(text + "t: *team"), HasSubstr("10000 submitters in all"));
}

}  // namespace
}  // namespace arbiter::exports
