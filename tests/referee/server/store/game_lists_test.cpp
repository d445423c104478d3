#include "store/game_lists.hpp"

#include <algorithm>
#include <random>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sqlite3.h>

#include <arbiter/text.hpp>

#include "store/games.hpp"
#include "store/profiles.hpp"
#include "store/schema.hpp"
#include "store/tournaments.hpp"

namespace arbiter {
namespace {

// What SQLite has done on the connections that the tests open.
struct Traced {
  std::int64_t steps = 0;
  std::set<std::string> statements;
} traced;

int trace_connection(sqlite3* connection, char** /*error*/, const void* /*api*/) {
  const auto on_end = [](unsigned /*event*/, void* /*context*/, void* ended, void* /*time*/) {
    auto* const statement = static_cast<sqlite3_stmt*>(ended);
    traced.steps += sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 1);
    traced.statements.insert(sqlite3_sql(statement));
    return 0;
  };
  return sqlite3_trace_v2(connection, SQLITE_TRACE_PROFILE, on_end, nullptr);
}

// Every mix of filters, with values that many games have and that none has.
std::vector<GameFilter> all_filters() {
  std::vector<GameFilter> filters;
  for (const auto status : {v1::STATUS_UNSPECIFIED, v1::STATUS_OVER, v1::STATUS_WAITING}) {
    for (const char* game : {"", "qubic", "bagels"}) {
      for (const char* name : {"", "ADA", "nobody"}) {
        for (const char* event : {"", "cup", "none"}) {
          filters.push_back({status, game, name, event, true});
          filters.push_back({status, game, name, event, false});
        }
        for (const char* event : {"", "C", "none"}) {
          filters.push_back({status, game, name, event, true, 0, true});
        }
      }
    }
  }
  return filters;
}

class GameListsTest : public testing::Test {
 protected:
  GameListsTest() {
    const auto entry = reinterpret_cast<void (*)()>(trace_connection);
    sqlite3_auto_extension(entry);
    database.emplace(in_memory);
    sqlite3_cancel_auto_extension(entry);
    migrate(*database);
  }

  void save_random_game(std::int64_t id) {
    const auto pick = [&](const auto& choices) { return choices.at(random_() % choices.size()); };
    v1::GameRecord& game = games[id] = {};
    game.set_id(id);
    game.set_game(pick(std::array{"qubic", "reversi"}));
    game.set_status(pick(std::array{v1::STATUS_OVER, v1::STATUS_SUSPENDED}));
    game.set_event(pick(std::array{"", "cup", "club"}));
    for (int seat = 0; seat < 2; ++seat) {
      game.add_seats()->set_name(pick(std::array{"", "Ada", "Adam", "bob"}));
    }
    save_game(*database, game);
  }

  void grow_to(std::int64_t count) {
    while (std::ssize(games) < count) save_random_game(std::ssize(games) + 1);
  }

  std::vector<std::int64_t> list(const GameFilter& filter, std::size_t count) {
    std::vector<std::int64_t> ids;
    visit_games(*database, filter, [&](const v1::GameRecord& game) {
      ids.push_back(game.id());
      return ids.size() < count;
    });
    return ids;
  }

  std::int64_t steps_of_the_dearest_page() {
    std::int64_t most = 0;
    for (const GameFilter& filter : all_filters()) {
      traced.steps = 0;
      list(filter, 20);
      most = std::max(most, traced.steps);
    }
    return most;
  }

  std::optional<Database> database;
  std::map<std::int64_t, v1::GameRecord> games;

 private:
  std::mt19937 random_{1};
};

bool matches(const GameFilter& filter, const v1::GameRecord& game) {
  const auto fits = [&](const std::string& name, const std::string& wanted) {
    return filter.search ? name.find(wanted) != std::string::npos : name == wanted;
  };
  const auto is_named = [&](const auto& seat) {
    return fits(lower_case(seat.name()), lower_case(filter.name));
  };
  return (filter.status == v1::STATUS_UNSPECIFIED || filter.status == game.status()) &&
         (filter.game.empty() || filter.game == game.game()) &&
         (filter.event.empty() || fits(game.event(), lower_case(filter.event))) &&
         (filter.name.empty() || std::ranges::any_of(game.seats(), is_named));
}

TEST_F(GameListsTest, PagesHoldExactlyTheMatchingGamesInOrderAfterSomeWereReplaced) {
  grow_to(200);
  for (int id = 1; id <= 200; id += 3) save_random_game(id);
  for (GameFilter filter : all_filters()) {
    std::vector<std::int64_t> expected;
    for (const auto& [id, game] : games) {
      if (matches(filter, game)) expected.push_back(id);
    }
    if (filter.newest_first) std::ranges::reverse(expected);
    std::vector<std::int64_t> listed;
    for (auto page = list(filter, 7); !page.empty(); page = list(filter, 7)) {
      listed.insert(listed.end(), page.begin(), page.end());
      filter.after_id = page.back();
    }
    ASSERT_EQ(listed, expected) << filter.game << filter.name << filter.event << filter.status;
  }
}

TEST_F(GameListsTest, APageTakesNoMoreWorkWithTenTimesTheGames) {
  grow_to(1000);
  const std::int64_t small = steps_of_the_dearest_page();
  grow_to(10'000);
  EXPECT_GT(small, 0);
  EXPECT_LT(steps_of_the_dearest_page(), small * 3 / 2);
}

TEST_F(GameListsTest, NoListAndNothingAtStartUpScansATableOrSorts) {
  grow_to(50);
  traced.statements.clear();
  for (const GameFilter& filter : all_filters()) list(filter, 20);
  const Lease lease(in_memory);
  std::int64_t token = 0;
  list_tournaments(*database, lease, 10, token);
  list_profiles(*database, "reversi", "", 10, 9);
  mark_uncounted(*database, "cup", uncounted_games(*database, "cup", {}), {});
  is_superseded(*database, 1);
  abandoned_games(*database, [](std::int64_t, std::int64_t) { return true; });

  std::set<std::string> scans;
  for (const std::string& sql : std::set(traced.statements)) {
    for (Rows plan = database->query("EXPLAIN QUERY PLAN " + sql); plan.next();) {
      if (!plan.text(3).starts_with("SEARCH")) scans.emplace(plan.text(3));
    }
  }
  // The first holds only the games under way, and of the second one row is read.
  EXPECT_THAT(scans, testing::ElementsAre("SCAN games USING COVERING INDEX games_by_owner",
                                          "SCAN sqlite_schema"));
}

}  // namespace
}  // namespace arbiter
