#include <gmock/gmock.h>

#include <arbiter/error.hpp>

#include "entries/tournament_source.hpp"
#include "games/shipped.hpp"

namespace arbiter::tournament {
namespace {

std::string complaint_about(std::string_view text) {
  try {
    parse_tournament_file(shipped_games(), text, "/class");
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(TournamentFile, GivesSettingsEntriesAndBaselinesWithPathsFromItsOwnFolder) {
  const auto spec = parse_tournament_file(shipped_games(), R"(
    Format = "Round Robin"
    clock = 60
    move-time = "100ms"
    sprt = [0, 2.5]
    anchor = "medium"
    baselines = ["easy", "./old.so:depth=2"]
    [[entry]]
    path = "Zoë A/"
  )",
                                          "/class")
                        .completed();
  EXPECT_EQ(spec.format(), v1::TOURNAMENT_FORMAT_ROUND_ROBIN);
  EXPECT_EQ(spec.settings().clock().bank_us(), 60'000'000);
  EXPECT_EQ(spec.settings().clock().move_limit_us(), 100'000);
  EXPECT_EQ(spec.settings().sprt().elo1(), 2.5);
  ASSERT_EQ(spec.entries_size(), 4);
  EXPECT_EQ(spec.entries(0).name(), "Zoë A");
  EXPECT_EQ(spec.entries(0).path(), "/class/Zoë A");
  EXPECT_EQ(spec.entries(2).name(), "old:depth=2");
  EXPECT_EQ(spec.entries(2).player(), "/class/old.so:depth=2");
  EXPECT_TRUE(spec.entries(3).baseline());
}

TEST(TournamentFile, FindsAnEnginesFolderBesideTheFile) {
  const auto source = parse_tournament_file(shipped_games(),
                                            R"(entry = [{ player = "gtp:cmd=sh,dir=bot" }])", "/c");
  EXPECT_EQ(source.spec.entries(0).player(), "gtp:cmd=sh,dir=/c/bot");
}

TEST(TournamentFile, KnowsANameHoweverItsAccentsAreEncoded) {
  const auto spec = parse_tournament_file(shipped_games(), R"(
    baselines = "Jos\u00e9"
    entry = [{ path = "Jose\u0301.so" }]
  )",
                                          "/class")
                        .completed();
  ASSERT_EQ(spec.entries_size(), 1);
  EXPECT_EQ(spec.entries(0).name(), "Jos\u00e9");
  EXPECT_TRUE(spec.entries(0).baseline());
}

TEST(TournamentFile, NamesTheLineOfWhatIsWrong) {
  using testing::StartsWith;
  EXPECT_THAT(complaint_about("games = 2\ngmes = 3"), StartsWith("line 2: unknown key 'gmes'"));
  EXPECT_THAT(complaint_about("[[entry]]\nplayer = 'a'\nnme = 'b'"),
              StartsWith("line 3: unknown key"));
  EXPECT_THAT(complaint_about("\n[[entry]]\nname = 'b'"), StartsWith("line 2: an entry needs"));
  EXPECT_THAT(complaint_about("\ngames = 2.5"), StartsWith("line 2: games: it must be a whole"));
  EXPECT_THAT(complaint_about("clock = 'soon'"),
              StartsWith("line 1: clock: 'soon' is not a clock"));
  EXPECT_THAT(complaint_about("name = 'a'\nformat swiss"), StartsWith("line 2: not TOML"));
}

}  // namespace
}  // namespace arbiter::tournament
