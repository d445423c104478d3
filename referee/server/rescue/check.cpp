#include "rescue/check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "rescue/arena_damage.hpp"
#include "scheduler/stored_games.hpp"
#include "store/checkpoint.hpp"
#include "store/profiles.hpp"
#include "store/schema.hpp"
#include "store/tournaments.hpp"

namespace arbiter {
namespace {

struct DatabaseCheck {
  const RulesRegistry& registry;
  Database& database;
  std::int64_t version;
  CheckReport report{};

  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    report.problems.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  void for_each_row(const char* what, const char* sql, const std::function<void(Rows&)>& check) {
    const bool whole = survives_damage([&] {
      for (Rows rows = database.query(sql); rows.next();) check(rows);
    });
    if (!whole) add("{} cannot be read to the end", what);
  }

  void check_pages() {
    for_each_row("the file", "PRAGMA integrity_check", [&](const Rows& row) {
      for (const std::string_view line : split(row.text(0), "\n")) {
        if (line != "ok" && !line.starts_with("***")) add("SQLite finds: {}", printable(line));
      }
    });
  }

  bool is_listed_by_name(const v1::GameRecord& game) {
    return std::ranges::all_of(game.seats(), [&](const v1::SeatRecord& seat) {
      const std::string name = lower_case(seat.name());
      return name.empty() ||
             database.integer(
                 "SELECT 1 FROM game_names WHERE name = ? AND game = ? AND status = ? AND id = ?",
                 name, game.game(), game.status(), game.id()) != 0;
    });
  }

  void check_game(std::int64_t id) {
    const auto game = readable_game(database, id);
    if (!game) return add("game {} cannot be read", id);
    if (const auto damage = replay_damage(registry, *game)) {
      return add("game {} is damaged: {}", id, damage->what());
    }
    bool listed = false;
    survives_damage([&] { listed = version < 2 || is_listed_by_name(*game); });
    if (!listed) add("game {} is missing from the index of names", id);
  }

  // The ids come from an index where there is one, so a lost page does not hide the games after it.
  void check_games() {
    std::vector<std::int64_t> ids;
    for_each_row("the list of games", "SELECT id FROM games",
                 [&](const Rows& row) { ids.push_back(row.integer(0)); });
    std::ranges::sort(ids);
    report.games = std::ssize(ids);
    for (const std::int64_t id : ids) check_game(id);
  }

  void check_tournaments() {
    for_each_row("the list of tournaments", "SELECT name FROM tournaments", [&](const Rows& row) {
      const std::string name(row.text(0));
      if (has_damaged_standings(database, name))
        add("the standings of {} are damaged", quote(name));
    });
    if (version < 2) return;
    for_each_row("the list of specs", "SELECT name FROM tournament_specs", [&](const Rows& row) {
      const std::string name(row.text(0));
      if (!load_spec(database, name)) add("the settings of {} are damaged", quote(name));
    });
  }

  void check_checkpoints() {
    if (version < 2) return;
    for_each_row("the list of unfinished jobs",
                 "SELECT seed, after_id, lag, results FROM checkpoints", [&](const Rows& row) {
                   if (!progress_in(row)) add("the progress of an unfinished job is damaged");
                 });
  }

  void check_arenas() {
    if (version < 2) return;
    for (const std::string& problem : arena::find_damage(database)) add("{}", problem);
  }

  void check_profiles() {
    for_each_row(
        "the list of profiles", "SELECT name, game, profile FROM profiles", [&](const Rows& row) {
          const auto profile = row.message<v1::Profile>(2);
          const int levels = levels_in(registry, std::string(row.text(1)));
          if (profile && is_sound(*profile, row.text(0), levels)) return;
          add("the profile of {} at {} is damaged", quote(row.text(0)), printable(row.text(1)));
        });
  }
};

}  // namespace

CheckReport check_database(const RulesRegistry& registry, const std::filesystem::path& file) {
  const Lease lease(file);
  Database database(file);
  if (!survives_damage([&] { database.run_script("SELECT 1 FROM sqlite_schema"); })) {
    return {.problems = {"its header is damaged, its end is cut off, or it is not a database"}};
  }
  const Rows snapshot = database.hold_snapshot();
  DatabaseCheck check{registry, database, checked_version(database)};
  if (check.version == 0) return {.problems = {"the file is empty"}};
  check.check_games();
  check.check_tournaments();
  check.check_checkpoints();
  check.check_profiles();
  check.check_arenas();
  check.check_pages();
  return check.report;
}

std::optional<Error> replay_damage(const RulesRegistry& registry, const v1::GameRecord& record) {
  if (catch_error([&] { rules_of(registry, record); })) return std::nullopt;
  auto damage = is_decided(record) && !record.event_key().empty()
                    ? tournament::find_damage(registry, record)
                    : catch_error([&] { verify(registry, record); });
  // If the rules themselves fail, that says nothing of the record.
  return damage && damage->kind() == Error::Failed ? std::nullopt : damage;
}

int levels_in(const RulesRegistry& registry, const std::string& game) {
  for (const Rules& rules : registry.all()) {
    if (rules.name == game) return static_cast<int>(rules.levels.size());
  }
  return 0;
}

}  // namespace arbiter
