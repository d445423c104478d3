// A page does not say which table it belongs to, and the pages that would say may be lost. So a row
// is known by its shape: whether it has a rowid, and the types of its values.
#include "rescue/salvage.hpp"

#include <map>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "game/status.hpp"
#include "rescue/arena_damage.hpp"
#include "rescue/check.hpp"
#include "rescue/raw_rows.hpp"
#include "scheduler/stored_standings.hpp"
#include "store/backup.hpp"
#include "store/profiles.hpp"
#include "store/schema.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

// A file that is not there is empty.
RawFile open_raw(const fs::path& path) {
  const auto file = std::make_shared<Descriptor>(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if ((!*file || ::fstat(file->get(), &status) != 0) && errno != ENOENT) {
    throw system_failure("cannot read " + printable(path.string()));
  }
  const auto read = [file](std::uint64_t offset, std::size_t size) {
    std::string bytes(size, '\0');
    bytes.resize(std::max<ssize_t>(::pread(file->get(), bytes.data(), size, offset), 0));
    return bytes;
  };
  return {read, static_cast<std::uint64_t>(status.st_size)};
}

std::string shape_of(bool has_rowid, const std::string& types) {
  return (has_rowid ? "table " : "index ") + types;
}

// The name of the table for each shape. The index of names is left out, since saving a game fills
// it.
std::map<std::string, std::string> tables_by_shape(Database& database) {
  std::map<std::string, std::string> tables;
  Rows table = database.query(
      "SELECT name, NOT wr FROM pragma_table_list "
      "WHERE name NOT LIKE 'sqlite%' AND name != 'game_names'");
  while (table.next()) {
    const bool has_rowid = table.integer(1) != 0;
    std::string types;
    Rows column = database.query("SELECT lower(type), pk FROM pragma_table_info(?)", table.text(0));
    while (column.next()) {
      const bool is_rowid = has_rowid && column.text(0) == "integer" && column.integer(1) != 0;
      types += is_rowid ? 'n' : column.text(0).front();
    }
    if (!tables.emplace(shape_of(has_rowid, types), table.text(0)).second) {
      throw Error(Error::Failed, "two tables have the shape " + types);
    }
  }
  return tables;
}

class Salvager {
 public:
  Salvager(const RulesRegistry& registry, Database& database)
      : registry_(registry), database_(database), tables_(tables_by_shape(database)) {}

  void add(const RawRow& row) {
    const std::string shape = shape_of(row.rowid.has_value(), row.types);
    // The entries of games_by_kind, games_by_event, game_names and imported_games end in a game's
    // id.
    if (shape == "index tii" || shape == "index ttii" || shape == "index bi")
      seen_.insert(row.values.back().integer);
    const auto table = tables_.find(shape);
    if (table == tables_.end()) return;
    found_any_ = true;
    if (table->second == "games") return add_game(row);
    std::vector<std::string_view> marks(row.values.size(), "?");
    Rows insert = database_.query(
        fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table->second, join(marks, ", ")));
    for (int index = 0; index < std::ssize(row.values); ++index) {
      const RawRow::Value& value = row.values[index];
      if (row.types[index] == 'n') insert.bind(index + 1, *row.rowid);
      if (row.types[index] == 'i') insert.bind(index + 1, value.integer);
      if (row.types[index] == 't') insert.bind(index + 1, value.bytes);
      if (row.types[index] == 'b') insert.bind(index + 1, Blob{value.bytes});
    }
    insert.next();
  }

  [[nodiscard]] bool found_any() const { return found_any_; }

  // Returns the ids of the lost games.
  std::vector<std::int64_t> finish() {
    // No new game may get the id of a lost one, or what is left of it.
    const std::int64_t next = std::max(database_.integer("SELECT max(next) FROM game_ids"),
                                       seen_.empty() ? 0 : *seen_.rbegin() + 1);
    database_.run_script(R"(
      DELETE FROM game_ids;
      DELETE FROM seat_tokens WHERE game_id NOT IN (SELECT id FROM games);
      DELETE FROM imported_games WHERE game_id NOT IN (SELECT id FROM games);
      DELETE FROM uncounted_games WHERE id NOT IN (SELECT id FROM games);
    )");
    database_.run("INSERT INTO game_ids VALUES (?)", next);
    restore_tournaments();
    restore_profiles();
    std::erase_if(seen_, [&](std::int64_t id) {
      return database_.integer("SELECT 1 FROM games WHERE id = ?", id) != 0;
    });
    return {seen_.begin(), seen_.end()};
  }

 private:
  // The columns are id, game, status, names, event, owner and record.
  void add_game(const RawRow& row) {
    const auto& values = row.values;
    seen_.insert(*row.rowid);
    v1::GameRecord game;
    if (!game.ParseFromArray(values[6].bytes.data(), static_cast<int>(values[6].bytes.size())) ||
        game.game() != values[1].bytes || game.status() != values[2].integer ||
        game.event() != values[4].bytes || replay_damage(registry_, game)) {
      return;
    }
    game.set_id(*row.rowid);
    // If the list of free pages is lost, an older state of the game may turn up too.
    const auto other = readable_game(database_, game.id());
    if (other && other->sequence() >= game.sequence()) return;
    save_game(database_, game, values[5].integer);
    if (!game.event().empty() && !game.event_key().empty()) tournaments_.insert(game.event());
    for (const v1::SeatRecord& seat : game.seats()) {
      if (is_decided(game) && seat.kind() == v1::SEAT_KIND_PERSON && !seat.name().empty()) {
        people_.emplace(game.game(), seat.name());
      }
    }
  }

  // A lost tournament gets empty standings, which count as damaged and so are rebuilt.
  void restore_tournaments() {
    for (Rows rows = database_.query(
             "SELECT name FROM tournaments UNION SELECT name FROM tournament_specs");
         rows.next();) {
      tournaments_.emplace(rows.text(0));
    }
    for (const std::string& name : tournaments_) {
      const auto spec = load_spec(database_, name);
      if (!spec) database_.run("DELETE FROM tournament_specs WHERE name = ?", name);
      database_.run("INSERT OR IGNORE INTO tournament_names VALUES (?, ?, 0)", name,
                    Blob{spec ? spec->source() : ""});
      database_.run("INSERT OR IGNORE INTO tournaments VALUES (NULL, ?, 0, '', x'', x'')", name);
    }
  }

  void restore_profiles() {
    for (Rows rows = database_.query("SELECT game, name FROM profiles"); rows.next();) {
      people_.emplace(rows.text(0), rows.text(1));
    }
    for (const auto& [game, name] : people_) {
      const int levels = levels_in(registry_, game);
      const auto kept = find_profile(database_, name, game, levels);
      const v1::Profile profile = kept ? *kept : profile_from_games(database_, name, game, levels);
      if (kept || !profile.recent().empty()) save_profile(database_, profile);
    }
  }

  const RulesRegistry& registry_;
  Database& database_;
  std::map<std::string, std::string> tables_;
  bool found_any_ = false;
  std::set<std::int64_t> seen_;  // the ids of games
  std::set<std::string> tournaments_;
  std::set<std::pair<std::string, std::string>> people_;  // by game and name
};

SalvageReport copy_rows(const RulesRegistry& registry, const fs::path& damaged,
                        Database& database) {
  migrate(database);
  database.run_script("PRAGMA journal_mode = DELETE; BEGIN");  // a log would take twice the room
  Salvager salvager(registry, database);
  const RawScan scan = scan_rows(open_raw(damaged), open_raw(fs::canonical(damaged).concat("-wal")),
                                 [&](const RawRow& row) { salvager.add(row); });
  const bool is_others =
      scan.application_id != 0 && scan.application_id != database.integer("PRAGMA application_id");
  if (is_others || !salvager.found_any()) {
    throw Error(Error::BadData, printable(damaged.string()) + " holds nothing of Arbiter's");
  }
  if (scan.user_version > checked_version(database)) {
    throw Error(Error::BadData, printable(damaged.string()) + " is from a newer Arbiter");
  }
  SalvageReport report{
      .pages = scan.pages, .lost_pages = scan.lost_pages, .lost_games = salvager.finish()};
  report.arena_losses = arena::remove_damage(database);
  database.run("COMMIT");
  report.arenas = database.integer("SELECT count(*) FROM arenas");
  report.uploads = database.integer("SELECT count(*) FROM arena_uploads");
  report.games = database.integer("SELECT count(*) FROM games");
  report.tournaments = database.integer("SELECT count(*) FROM tournaments");
  report.profiles = database.integer("SELECT count(*) FROM profiles");
  report.claimed_names = database.integer("SELECT count(DISTINCT name) FROM claimed_names");
  return report;
}

// Opening the store also suspends the games that were under way.
void rebuild_all_standings(const RulesRegistry& registry, const fs::path& file) {
  Store store(file);
  std::int64_t token = 0;
  for (const auto& summary : tournament::read_tournaments(registry, store, INT32_MAX, token)) {
    tournament::read_tournament(registry, store, summary.name());
  }
}

}  // namespace

SalvageReport salvage(const RulesRegistry& registry, const fs::path& damaged,
                      const fs::path& new_file) {
  const Lease lease(damaged);
  if (!lease.is_alone()) {
    throw Error(Error::Refused, "a referee has the database " + printable(damaged.string()) +
                                    " open; stop it first, or salvage a backup");
  }
  SalvageReport report;
  make_database_file(new_file, [&](const fs::path& draft) {
    {
      Database database(draft);
      report = copy_rows(registry, damaged, database);
    }
    rebuild_all_standings(registry, draft);
  });
  return report;
}

}  // namespace arbiter
