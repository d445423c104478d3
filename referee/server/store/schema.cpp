#include "store/schema.hpp"

#include <array>
#include <thread>

#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "store/backup.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t application_id = 0x41524254;  // "ARBT"

// Entry N takes version N to N + 1. An entry that has been released never changes.
// Salvage knows a row by the types of its columns, so no two tables may have the same ones.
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

  -- The games of tournaments that are not in their standings.
  CREATE TABLE uncounted_games (
    id    INTEGER PRIMARY KEY,
    event TEXT NOT NULL,
    extra INTEGER NOT NULL  -- 1 if it counts for grades, and 0 if it is superseded
  );
  CREATE INDEX uncounted_by_event ON uncounted_games (event);

  CREATE TABLE imported_games (key BLOB PRIMARY KEY, game_id INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE tournament_specs (
    name TEXT PRIMARY KEY,
    spec BLOB NOT NULL       -- arbiter.v1.TournamentSpec
  );

  -- The matches and tuning runs that have not finished.
  CREATE TABLE checkpoints (
    id       INTEGER PRIMARY KEY,
    key      BLOB NOT NULL,     -- a hash of its players and settings
    owner    INTEGER NOT NULL,  -- the lease of the referee that runs it, or 0
    seed     INTEGER NOT NULL,
    after_id INTEGER NOT NULL,
    lag      INTEGER NOT NULL,
    results  BLOB NOT NULL
  );

  CREATE TABLE claimed_names (
    look     TEXT PRIMARY KEY,  -- a name has a row for each of its looks
    name     TEXT NOT NULL,
    key_hash TEXT NOT NULL
  ) WITHOUT ROWID;

  DROP INDEX games_by_event;
  CREATE INDEX games_by_event ON games (event, game, status) WHERE event != '';
  CREATE INDEX games_by_kind ON games (game, status);

  -- An index of games, with a row for each name in games.names.
  CREATE TABLE game_names (
    name   TEXT NOT NULL,
    game   TEXT NOT NULL,
    status INTEGER NOT NULL,
    id     INTEGER NOT NULL,
    PRIMARY KEY (name, game, status, id)
  ) WITHOUT ROWID;
  WITH RECURSIVE seats (name, rest, game, status, id) AS (
    SELECT '', names, game, status, id FROM games
    UNION ALL
    SELECT substr(rest, 1, instr(rest, char(10)) - 1), substr(rest, instr(rest, char(10)) + 1),
           game, status, id
    FROM seats WHERE instr(rest, char(10))
  )
  INSERT OR IGNORE INTO game_names SELECT name, game, status, id FROM seats WHERE name != '';

  -- Arenas. The messages are those of stored_arena.proto. Arenas, accounts and entrants have random
  -- ids, so a row that is lost never passes what it owned to a newer one.
  CREATE TABLE arenas (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL COLLATE NOCASE UNIQUE,
    owner    INTEGER NOT NULL,  -- the lease of the referee that does its work, or 0
    revision INTEGER NOT NULL,  -- rises whenever there may be new work
    arena    BLOB NOT NULL      -- StoredArena
  );

  CREATE TABLE arena_accounts (
    id        INTEGER PRIMARY KEY,
    arena     INTEGER NOT NULL,
    key       TEXT NOT NULL,     -- the roster's id, in one spelling
    code_hash TEXT NOT NULL,     -- empty once the code is spent
    entrant   INTEGER NOT NULL,  -- shared by a team, and 0 for the staff
    account   BLOB NOT NULL,     -- StoredAccount
    UNIQUE (arena, key)
  );
  CREATE INDEX arena_accounts_by_code ON arena_accounts (code_hash);
  CREATE INDEX arena_accounts_by_entrant ON arena_accounts (entrant);

  -- The names by which a proxy may know an account.
  CREATE TABLE arena_logins (login TEXT NOT NULL, account INTEGER NOT NULL);
  CREATE INDEX arena_logins_by_login ON arena_logins (login);
  CREATE INDEX arena_logins_by_account ON arena_logins (account);

  -- A token has a row for each of its accounts.
  CREATE TABLE arena_tokens (
    hash    TEXT NOT NULL,
    account INTEGER NOT NULL,
    made_ms INTEGER NOT NULL
  );
  CREATE INDEX arena_tokens_by_hash ON arena_tokens (hash);
  CREATE INDEX arena_tokens_by_account ON arena_tokens (account);

  CREATE TABLE arena_versions (
    id      INTEGER PRIMARY KEY,
    arena   INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    state   INTEGER NOT NULL,  -- arbiter.v1.VersionState
    version BLOB NOT NULL,     -- StoredVersion
    UNIQUE (entrant, number)
  );
  CREATE INDEX arena_versions_by_state ON arena_versions (arena, state);

  CREATE TABLE arena_uploads (
    entrant INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    log     TEXT NOT NULL,
    upload  BLOB NOT NULL,  -- arbiter.v1.Upload
    UNIQUE (entrant, number)
  );

  CREATE TABLE arena_pairings (
    id      INTEGER PRIMARY KEY,
    arena   INTEGER NOT NULL,
    first   INTEGER NOT NULL,  -- an entrant, or 0 for a baseline
    second  INTEGER NOT NULL,
    kind    TEXT NOT NULL,     -- 'rated', 'waiting' or 'challenge'
    pairing BLOB NOT NULL      -- StoredPairing
  );
  CREATE INDEX arena_pairings_by_kind ON arena_pairings (arena, kind);
  CREATE INDEX arena_pairings_by_first ON arena_pairings (first);
  CREATE INDEX arena_pairings_by_second ON arena_pairings (second);

  -- What follows from the rest: the leaderboard, and the final's gradebook and feedback.
  CREATE TABLE arena_reports (
    arena   INTEGER NOT NULL,
    name    TEXT NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (arena, name)
  );
)"};

}  // namespace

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

namespace {

// SQLite does not wait for the lock that this needs, which a referee starting beside us may hold.
void use_write_ahead_log(Database& database) {
  for (int tries = 50;; --tries) {
    const auto failure = catch_error([&] { database.run_script("PRAGMA journal_mode = WAL"); });
    if (!failure) return;
    if (failure->kind() != Error::Unavailable || tries == 0) throw Error(*failure);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

// FILE.v1-backup, or with a number if that exists.
std::filesystem::path backup_name(const Database& database, std::int64_t version) {
  const std::string stem = fmt::format("{}.v{}-backup", database.file().string(), version);
  std::string name = stem;
  for (int number = 2; std::filesystem::exists(name); ++number) {
    name = fmt::format("{}-{}", stem, number);
  }
  return name;
}

void upgrade(Database& database) {
  database.run("BEGIN IMMEDIATE");
  const std::int64_t old_version = checked_version(database);
  std::filesystem::path backup;
  if (old_version > 0 && old_version < std::ssize(migrations)) {
    backup = backup_name(database, old_version);
    Database reader(database.file());  // the connection that holds the write lock cannot be copied
    if (const auto failure = catch_error([&] { back_up(reader, backup); })) {
      throw failure->at(database.name() + " is not upgraded without a backup");
    }
  }
  const auto failure = catch_error([&] {
    for (auto version = old_version; version < std::ssize(migrations); ++version) {
      database.run_script(migrations.at(version));
    }
  });
  if (failure) {  // nothing has changed, so the backup would only take up room
    std::error_code ignored;
    std::filesystem::remove(backup, ignored);
    throw Error(*failure);
  }
  database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                  application_id, migrations.size())
                          .c_str());
  if (backup.empty()) return;
  log_warning("{} was upgraded; a copy of it as it was is in {}", database.name(), backup.string());
}

}  // namespace

void migrate(Database& database) {
  if (checked_version(database) < std::ssize(migrations)) upgrade(database);
  use_write_ahead_log(database);
  database.run_script("PRAGMA synchronous = FULL");
}

}  // namespace arbiter
