#include "tournament/similarity.hpp"

#include <gmock/gmock.h>

namespace arbiter::tournament {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// In 100 positions it plays `own` in the first `count`, and `otherwise` in the rest.
Choices entry_playing(const std::string& name, const std::string& own, int count,
                      const std::string& otherwise) {
  Choices choices{name};
  for (int position = 0; position < 100; ++position) {
    choices.moves[{std::to_string(position)}] = position < count ? own : otherwise;
  }
  return choices;
}

std::vector<AlikeEntries> alike_among(const std::vector<Choices>& entries) {
  return find_alike(entries, [](const Choices&) { return ""; });
}

TEST(Similarity, APairWithAQuirkOfItsOwnStandsOutInsideACrowd) {
  std::vector<Choices> entries{entry_playing("a", "quirk", 10, "book"),
                               entry_playing("b", "quirk", 10, "book")};
  for (const char* name : {"c", "d", "e"}) entries.push_back(entry_playing(name, "", 0, "book"));
  EXPECT_THAT(alike_among(entries),
              ElementsAre(testing::Field(&AlikeEntries::names, ElementsAre("a", "b")),
                          testing::Field(&AlikeEntries::names, ElementsAre("c", "d", "e"))));
}

TEST(Similarity, APairIsNoHintWhereTheWholeClassAgreesNearlyAsOften) {
  EXPECT_THAT(
      alike_among({entry_playing("a", "a", 10, "best"), entry_playing("b", "b", 10, "best"),
                   entry_playing("c", "c", 20, "best"), entry_playing("d", "d", 20, "best")}),
      IsEmpty());
}

TEST(Similarity, EntriesThatCannotPlayDoNotMakeAPairStandOut) {
  std::vector<Choices> entries{
      entry_playing("a", "a", 10, "best"), entry_playing("b", "b", 10, "best"),
      entry_playing("c", "c", 20, "best"), entry_playing("d", "d", 20, "best")};
  for (const char* name : {"e", "f", "g"}) entries.push_back({name});
  EXPECT_THAT(alike_among(entries), IsEmpty());
}

TEST(Similarity, AFewEqualMovesAreNoHint) {
  const Choices brief{"a", false, {{{"f5"}, "d6"}, {{"f5", "d6", "c3"}, "d3"}}};
  Choices twin = brief;
  twin.name = "b";
  EXPECT_THAT(alike_among({brief, twin}), IsEmpty());
}

}  // namespace
}  // namespace arbiter::tournament
