#include "store/schema.hpp"

#include <array>
#include <thread>

#include <fmt/core.h>

#include <arbiter/error.hpp>

#include "errors/catch_error.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t application_id = 0x41524254;  // "ARBT"

// Entry N takes version N to N + 1. An entry that has been released never changes.
constexpr std::array migrations{R"(
  CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    game    TEXT NOT NULL,
    status  INTEGER NOT NULL,  -- arbiter.v1.Status
    names   TEXT NOT NULL,     -- each seat's, in lower case, between line feeds
    event   TEXT NOT NULL,
    owner   INTEGER NOT NULL,  -- the lease of the referee that runs it, or 0
    record  BLOB NOT NULL      -- arbiter.v1.GameRecord
  );
  CREATE INDEX games_by_event ON games (event, id) WHERE event != '';
  CREATE INDEX games_by_owner ON games (owner) WHERE owner != 0;

  CREATE TABLE game_ids (next INTEGER NOT NULL);
  INSERT INTO game_ids VALUES (1);

  CREATE TABLE seat_tokens (
    game_id INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    digest  TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
  ) WITHOUT ROWID;

  CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,  -- the event of its games
    owner      INTEGER NOT NULL,      -- the lease of the referee that runs it, or 0
    conditions TEXT NOT NULL,         -- a hash of the settings that decide how a game goes
    summary    BLOB NOT NULL,         -- arbiter.v1.TournamentSummary
    standings  BLOB NOT NULL          -- arbiter.v1.Tournament
  );

  CREATE TABLE profiles (
    game    TEXT NOT NULL,
    name    TEXT NOT NULL COLLATE NOCASE,
    profile BLOB NOT NULL,     -- arbiter.v1.Profile
    PRIMARY KEY (game, name)
  ) WITHOUT ROWID;
)",
                                R"(
  CREATE TABLE tournament_names (
    name   TEXT PRIMARY KEY,
    source BLOB NOT NULL,    -- the path of the folder or file that it belongs to, if that is known
    owner  INTEGER NOT NULL  -- the lease of the referee that is using it, or 0
  ) WITHOUT ROWID;
  INSERT INTO tournament_names SELECT name, x'', 0 FROM tournaments;

  CREATE TABLE superseded_games (id INTEGER PRIMARY KEY, event TEXT NOT NULL);

  CREATE TABLE imported_games (key TEXT PRIMARY KEY, game_id INTEGER NOT NULL) WITHOUT ROWID;
)"};

std::int64_t checked_version(Database& database) {
  Rows header = database.query(
      "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
      "FROM pragma_user_version, pragma_application_id");
  header.next();
  const std::int64_t version = header.integer(0);
  if (version > std::ssize(migrations)) {
    throw Error(
        Error::BadData,
        fmt::format(
            "{} is from a newer Arbiter: it has schema version {}, and this one reads up to {}",
            database.name(), version, migrations.size()));
  }
  const bool empty = version == 0 && header.integer(2) == 0;
  if (version < 0 || (!empty && header.integer(1) != application_id)) {
    throw Error(Error::BadData, database.name() + " belongs to another program");
  }
  return version;
}

// SQLite does not wait for the lock that this needs, which a referee starting beside us may hold.
void use_write_ahead_log(Database& database) {
  for (int tries = 50;; --tries) {
    const auto failure = catch_error([&] { database.run_script("PRAGMA journal_mode = WAL"); });
    if (!failure) return;
    if (failure->kind() != Error::Unavailable || tries == 0) throw Error(*failure);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

}  // namespace

void migrate(Database& database) {
  if (checked_version(database) < std::ssize(migrations)) {
    database.run("BEGIN IMMEDIATE");
    for (auto version = checked_version(database); version < std::ssize(migrations); ++version) {
      database.run_script(migrations.at(version));
    }
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                    application_id, migrations.size())
                            .c_str());
  }
  use_write_ahead_log(database);
  database.run_script("PRAGMA synchronous = FULL");
}

}  // namespace arbiter
