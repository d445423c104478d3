#include "tournament/tournament_state.hpp"

#include <functional>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "games/shipped.hpp"
#include "tournament/standings.hpp"

namespace arbiter::tournament {
namespace {

using Entries = std::vector<std::pair<std::string, std::string>>;  // names and versions

v1::TournamentSpec spec_of(const Entries& entries, int games, v1::TournamentFormat format = {}) {
  v1::TournamentSpec spec;
  spec.set_name("class");
  spec.set_format(format);
  spec.mutable_settings()->set_games(games);
  spec.mutable_settings()->set_seed(1);
  for (const auto& [name, version] : entries) {
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(name);
    entry.set_player("bot");
    entry.set_version(version);
    entry.set_baseline(name == "baseline");
    entry.set_unseeded(true);
  }
  return spec;
}

// Stands in for players whose game follows from the opening, the deal and their seeds.
GameResult result_by_seeds(const v1::GameRecord& record) {
  std::uint64_t hash = record.chance_seed();
  for (const v1::SeatRecord& seat : record.seats()) hash = hash * 31 + seat.seed();
  GameResult result{.scores = {static_cast<double>(hash % 7), 0}, .fingerprint = hash};
  if (hash % 5 < 4) result.winner = static_cast<int>(hash % 5 % 2);
  return result;
}

struct Played {
  explicit Played(const v1::TournamentSpec& spec, bool backwards = false) {
    TournamentState state(shipped_games(), spec, 3);
    for (auto wave = state.next_wave(); !wave.empty(); wave = state.next_wave()) {
      if (backwards) std::ranges::reverse(wave);
      for (const ScheduledGame& game : wave) {
        const v1::GameRecord& record = records[state.conditions().key(game, state.field())] =
            state.conditions().new_record(game, state.field());
        state.record(game, result_by_seeds(record));
      }
    }
    standings = standings_of(state);
  }

  // Without the name and the cross table.
  [[nodiscard]] std::string row(const std::string& name) const {
    for (v1::Standing standing : standings.standings()) {
      if (standing.tally().name() != name) continue;
      standing.mutable_tally()->clear_name();
      standing.clear_half_points_against();
      standing.clear_games_against();
      return standing.DebugString();
    }
    throw std::out_of_range(name);
  }

  [[nodiscard]] std::set<std::uint64_t> chance_seeds() const {
    std::set<std::uint64_t> seeds;
    for (const auto& [key, record] : records) seeds.insert(record.chance_seed());
    return seeds;
  }

  std::map<std::string, v1::GameRecord> records;  // by key
  v1::Tournament standings;
};

const Entries with_twins = {{"ann", "1"}, {"bob", "2"}, {"cy", "1"},
                            {"dee", "3"}, {"eve", "1"}, {"baseline", "4"}};

TEST(TournamentState, GivesIdenticalEntriesEqualRowsForAnyNumberOfGames) {
  for (const auto format : {v1::TOURNAMENT_FORMAT_ROUND_ROBIN, v1::TOURNAMENT_FORMAT_GAUNTLET}) {
    for (const char* game : {"reversi", "cribbage", "blackjack"}) {
      for (int games = 1; games <= 4; ++games) {
        v1::TournamentSpec spec = spec_of(with_twins, games, format);
        spec.mutable_settings()->set_game(game);
        const Played played(spec);
        EXPECT_EQ(played.row("ann"), played.row("cy")) << game << games;
        EXPECT_EQ(played.row("ann"), played.row("eve")) << game << games;
      }
    }
  }
}

TEST(TournamentState, TakesNoEvidenceFromACopyOfAnEntry) {
  const auto interval_of_bob = [](const Entries& entries) {
    v1::TournamentSpec spec = spec_of(entries, 10);
    spec.set_anchor("dee");
    const Played played(spec);
    const auto& rows = played.standings.standings();
    const auto bob = std::ranges::find(rows, "2", &v1::Standing::version);
    return std::pair(bob->rating_low(), bob->rating_high());
  };
  EXPECT_EQ(interval_of_bob(with_twins),
            interval_of_bob({{"ann", "1"}, {"bob", "2"}, {"dee", "3"}, {"baseline", "4"}}));
}

TEST(TournamentState, GivesTheSameResultsWhateverTheEntriesAreCalled) {
  const Entries forwards = {{"a", "1"}, {"b", "2"}, {"c", "3"}, {"d", "4"}, {"e", "5"}};
  const Entries backwards = {{"a", "5"}, {"b", "4"}, {"c", "3"}, {"d", "2"}, {"e", "1"}};
  for (const auto format : {v1::TOURNAMENT_FORMAT_ROUND_ROBIN, v1::TOURNAMENT_FORMAT_SWISS,
                            v1::TOURNAMENT_FORMAT_KNOCKOUT}) {
    for (int games = 1; games <= 3; ++games) {
      const Played one(spec_of(forwards, games, format));
      const Played other(spec_of(backwards, games, format));
      for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(one.row(forwards[i].first), other.row(backwards[4 - i].first)) << format;
      }
    }
  }
}

TEST(TournamentState, SeedsAKnockoutInTheOrderListedAndDrawsLotsForTheRest) {
  v1::TournamentSpec spec =
      spec_of({{"a", "1"}, {"b", "2"}, {"c", "3"}}, 2, v1::TOURNAMENT_FORMAT_KNOCKOUT);
  spec.mutable_entries(1)->set_unseeded(false);
  std::set<std::string> orders;
  for (int seed = 0; seed < 20; ++seed) {
    spec.mutable_settings()->set_seed(seed);
    const Field field = TournamentState(shipped_games(), spec, 1).field();
    orders.insert(field[0].name + field[1].name + field[2].name);
  }
  EXPECT_THAT(orders, testing::ElementsAre("bac", "bca"));
}

TEST(TournamentState, GivesAChangedEntryNewDealsAndKeepsTheOtherGames) {
  v1::TournamentSpec spec = spec_of({{"ann", "1"}, {"bob", "2"}, {"cy", "3"}}, 3);
  spec.mutable_settings()->set_game("cribbage");
  const Played before(spec);
  EXPECT_EQ(before.chance_seeds().size(), 6);
  spec.mutable_entries(1)->set_version("2, mended");
  for (const auto& [key, record] : Played(spec).records) {
    const bool of_bob = record.seats(0).name() == "bob" || record.seats(1).name() == "bob";
    EXPECT_NE(before.records.contains(key), of_bob);
    EXPECT_NE(before.chance_seeds().contains(record.chance_seed()), of_bob);
  }
}

TEST(TournamentState, DealsLonePlayersTheSameShoesAndAllOfThemNewOnesAfterAChange) {
  v1::TournamentSpec spec = spec_of({{"ann", "1"}, {"bob", "2"}, {"cy", "3"}}, 4);
  spec.mutable_settings()->set_game("blackjack");
  const Played before(spec);
  EXPECT_EQ(before.chance_seeds().size(), 4);
  spec.mutable_entries(1)->set_version("2, mended");
  for (const auto& [key, record] : Played(spec).records) {
    EXPECT_FALSE(before.records.contains(key));
    EXPECT_FALSE(before.chance_seeds().contains(record.chance_seed()));
  }
}

TEST(TournamentState, EndsTheSameInWhateverOrderTheResultsCome) {
  std::vector specs = {spec_of(with_twins, 3), spec_of(with_twins, 1, v1::TOURNAMENT_FORMAT_SWISS),
                       spec_of(with_twins, 2, v1::TOURNAMENT_FORMAT_KNOCKOUT),
                       spec_of(with_twins, 400, v1::TOURNAMENT_FORMAT_GAUNTLET)};
  specs.back().mutable_settings()->mutable_sprt()->set_elo1(200);
  for (const v1::TournamentSpec& spec : specs) {
    const v1::Tournament standings = Played(spec).standings;
    EXPECT_EQ(standings.DebugString(), Played(spec, true).standings.DebugString());
    EXPECT_EQ(standings.summary().state(), v1::TOURNAMENT_STATE_FINISHED);
    EXPECT_EQ(standings.summary().games(), standings.summary().games_planned());
    EXPECT_LT(standings.summary().games(), 2000);
  }
}

TEST(TournamentState, LeavesOutAnEntryWithAProblemAndNeedsTwoWithout) {
  v1::TournamentSpec spec = spec_of({{"ann", "1"}, {"bob", "2"}, {"cy", "3"}}, 2);
  spec.mutable_entries(0)->set_problem("it does not compile");
  const v1::Tournament standings = Played(spec).standings;
  EXPECT_EQ(standings.summary().games(), 2);
  EXPECT_EQ(standings.excluded(0).name(), "ann");
  spec.mutable_entries(1)->set_problem("it does not load");
  EXPECT_THAT([&] { TournamentState(shipped_games(), spec, 1); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("bob: it does not load")));
}

}  // namespace
}  // namespace arbiter::tournament
