#include "store/games.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/interruption.hpp"
#include "game/status.hpp"

namespace arbiter {
namespace {

std::string name_column(std::string_view name) { return "\n" + lower_case(name) + "\n"; }

// Whether the record says what the row's other columns say. One that was cut short may still parse.
bool fits_row(const v1::GameRecord& record, const Rows& row) {
  const auto is_seat = [&](int seat) { return seat >= 0 && seat < record.seats_size(); };
  return record.game() == row.text(1) && record.status() == row.integer(2) &&
         record.event() == row.text(3) && is_seat(record.result().winner()) &&
         is_seat(record.result().loser());
}

std::optional<v1::GameRecord> find_game(Database& database, std::int64_t id, bool& has_row) {
  std::optional<v1::GameRecord> record;
  has_row = true;
  survives_damage([&] {
    Rows row = database.query("SELECT record, game, status, event FROM games WHERE id = ?", id);
    has_row = row.next();
    if (has_row) record = row.message<v1::GameRecord>(0);
    if (record && !fits_row(*record, row)) record.reset();
  });
  if (record) record->set_id(id);
  return record;
}

// Takes the stored game out of the index of names, unless all that the indexes hold of it stays the
// same. Returns whether it does.
bool keeps_its_indexes(Database& database, const GameRow& row) {
  Rows old =
      database.query("SELECT game, status, names, event, owner FROM games WHERE id = ?", row.id);
  if (!old.next()) return false;
  if (old.text(0) == row.game && old.integer(1) == row.status && old.text(2) == row.names &&
      old.text(3) == row.event && old.integer(4) == row.owner) {
    return true;
  }
  for (const std::string_view name : split(old.text(2), "\n")) {
    database.run("DELETE FROM game_names WHERE name = ? AND game = ? AND status = ? AND id = ?",
                 name, old.text(0), old.integer(1), row.id);
  }
  return false;
}

}  // namespace

GameRow row_of(const v1::GameRecord& record, std::int64_t owner) {
  std::string names;
  for (const v1::SeatRecord& seat : record.seats()) names += name_column(seat.name());
  return {.id = record.id(),
          .game = record.game(),
          .status = record.status(),
          .names = names,
          .event = record.event(),
          .owner = is_live(record.status()) ? owner : 0,
          .record = record.SerializeAsString()};
}

void save_game(Database& database, const GameRow& row) {
  if (keeps_its_indexes(database, row)) {
    return database.run("UPDATE games SET record = ? WHERE id = ?", Blob{row.record}, row.id);
  }
  for (const std::string_view name : split(row.names, "\n")) {
    database.run("INSERT OR IGNORE INTO game_names VALUES (?, ?, ?, ?)", name, row.game, row.status,
                 row.id);
  }
  database.run("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row.id, row.game,
               row.status, row.names, row.event, row.owner, Blob{row.record});
}

void save_game(Database& database, const v1::GameRecord& record, std::int64_t owner) {
  save_game(database, row_of(record, owner));
}

v1::GameRecord load_game(Database& database, std::int64_t id) {
  bool has_row = false;
  if (auto record = find_game(database, id, has_row)) return std::move(*record);
  if (!has_row) throw Error(Error::NotFound, fmt::format("there is no game {}", id));
  throw Error(Error::BadData, fmt::format("game {} is damaged in the database", id));
}

std::optional<v1::GameRecord> readable_game(Database& database, std::int64_t id) {
  bool has_row = false;
  return find_game(database, id, has_row);
}

void rename_seats(v1::GameRecord& record, const std::vector<std::string>& names) {
  if (record.result().has_loser()) {
    v1::Result& result = *record.mutable_result();
    const std::string& loser = record.seats(result.loser()).name();
    if (result.reason().starts_with(loser)) {
      result.mutable_reason()->replace(0, loser.size(), names.at(result.loser()));
    }
  }
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    record.mutable_seats(seat)->set_name(names.at(seat));
  }
}

std::vector<std::int64_t> uncounted_games(Database& database, const std::string& tournament,
                                          std::vector<std::int64_t> counted) {
  std::ranges::sort(counted);
  std::vector<std::int64_t> ids;
  Rows rows = database.query("SELECT id FROM games WHERE event = ? AND event != ''", tournament);
  while (rows.next()) {
    const std::int64_t id = rows.integer(0);
    if (std::ranges::binary_search(counted, id)) continue;
    // An imported game has no key. It is no part of the tournament, whatever its event is called.
    const auto record = readable_game(database, id);
    if (!record || !record->event_key().empty()) ids.push_back(id);
  }
  return ids;
}

void mark_uncounted(Database& database, const std::string& tournament,
                    const std::vector<std::int64_t>& superseded,
                    const std::vector<std::int64_t>& extra) {
  const auto mark = [&](std::int64_t id, std::int64_t as_extra) {
    database.run("INSERT OR REPLACE INTO uncounted_games VALUES (?, ?, ?)", id, tournament,
                 as_extra);
  };
  database.run("DELETE FROM uncounted_games WHERE event = ?", tournament);
  for (const std::int64_t id : superseded) mark(id, 0);
  for (const std::int64_t id : extra) mark(id, 1);
}

bool is_superseded(Database& database, std::int64_t game_id) {
  return database.integer("SELECT NOT extra FROM uncounted_games WHERE id = ?", game_id) != 0;
}

bool is_extra(Database& database, std::int64_t game_id) {
  return database.integer("SELECT extra FROM uncounted_games WHERE id = ?", game_id) != 0;
}

std::int64_t import_once(Database& database, const v1::GameRecord& record, const std::string& key) {
  const auto earlier =
      database.integer("SELECT game_id FROM imported_games WHERE key = ?", Blob{key});
  if (earlier != 0 && readable_game(database, earlier)) return earlier;
  save_game(database, record);
  if (!key.empty()) {
    database.run("INSERT OR REPLACE INTO imported_games VALUES (?, ?)", Blob{key}, record.id());
  }
  return record.id();
}

std::int64_t owner_of(Database& database, std::int64_t game_id) {
  return database.integer("SELECT owner FROM games WHERE id = ?", game_id);
}

void require_unowned(Database& database, std::int64_t game_id, const Lease& lease) {
  const std::int64_t owner = owner_of(database, game_id);
  if (lease.may_take(owner)) return;
  throw Error(Error::Refused, fmt::format("game {} is being played in another process", game_id));
}

void save_token_hashes(Database& database, std::int64_t game_id, const TokenHashes& hashes) {
  for (std::int64_t seat = 0; seat < std::ssize(hashes); ++seat) {
    if (hashes[seat].empty()) continue;
    database.run("INSERT OR REPLACE INTO seat_tokens VALUES (?, ?, ?)", game_id, seat,
                 hashes[seat]);
  }
}

TokenHashes load_token_hashes(Database& database, const v1::GameRecord& record) {
  TokenHashes hashes(record.seats_size());
  Rows rows = database.query(
      "SELECT seat, digest FROM seat_tokens WHERE game_id = ? AND seat >= 0 AND seat < ?",
      record.id(), record.seats_size());
  while (rows.next()) hashes.at(rows.integer(0)) = rows.text(1);
  return hashes;
}

std::vector<std::int64_t> abandoned_games(Database& database, const IsAbandoned& is_abandoned) {
  std::vector<std::int64_t> ids;
  for (Rows rows = database.query("SELECT id, owner FROM games WHERE owner != 0"); rows.next();) {
    if (is_abandoned(rows.integer(0), rows.integer(1))) ids.push_back(rows.integer(0));
  }
  return ids;
}

v1::GameRecord load_recovered(Database& database, std::int64_t id,
                              const IsAbandoned& is_abandoned) {
  const Rows snapshot = database.hold_snapshot();
  v1::GameRecord record = load_game(database, id);
  if (const std::int64_t owner = owner_of(database, id); owner != 0 && is_abandoned(id, owner)) {
    interrupt(record, "The referee was stopped");
    record.set_sequence(record.sequence() + 1);
  }
  return record;
}

}  // namespace arbiter
