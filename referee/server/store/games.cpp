#include "store/games.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "game/interruption.hpp"
#include "game/status.hpp"

namespace arbiter {
namespace {

std::string name_column(std::string_view name) { return "\n" + lower_case(name) + "\n"; }

// The record and the owner.
Rows find_game_row(Database& database, std::int64_t id) {
  Rows rows = database.query("SELECT record, owner FROM games WHERE id = ?", id);
  if (!rows.next()) throw Error(Error::NotFound, fmt::format("there is no game {}", id));
  return rows;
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
  database.run("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", row.id, row.game,
               row.status, row.names, row.event, row.owner, Blob{row.record});
}

void save_game(Database& database, const v1::GameRecord& record, std::int64_t owner) {
  save_game(database, row_of(record, owner));
}

v1::GameRecord load_game(Database& database, std::int64_t id) {
  return find_game_row(database, id).message<v1::GameRecord>(0);
}

void visit_games(Database& database, const GameFilter& filter,
                 const std::function<bool(const v1::GameRecord&)>& visit) {
  const std::string sql = fmt::format(
      "SELECT record FROM games WHERE id {} ?1 AND ?2 IN (0, status) AND ?3 IN ('', game) "
      "AND instr(names, ?4) AND {} ORDER BY id {}",
      filter.newest_first ? "<" : ">",
      filter.event.empty() ? "?5 = ''" : "event = ?5 AND event != ''",
      filter.newest_first ? "DESC" : "ASC");
  const bool from_newest = filter.newest_first && filter.after_id == 0;
  Rows rows = database.query(
      sql, from_newest ? std::numeric_limits<std::int64_t>::max() : filter.after_id, filter.status,
      filter.game, filter.name.empty() ? "\n" : name_column(filter.name), filter.event);
  while (rows.next() && visit(rows.message<v1::GameRecord>(0))) {
  }
}

void mark_superseded(Database& database, const std::string& tournament,
                     std::vector<std::int64_t> counted) {
  std::ranges::sort(counted);
  database.run("DELETE FROM superseded_games WHERE event = ?", tournament);
  Rows rows = database.query("SELECT id FROM games WHERE event = ? AND event != ''", tournament);
  while (rows.next()) {
    const std::int64_t id = rows.integer(0);
    // An imported game has no key. It is no part of the tournament, whatever its event is called.
    if (std::ranges::binary_search(counted, id) || load_game(database, id).event_key().empty()) {
      continue;
    }
    database.run("INSERT INTO superseded_games VALUES (?, ?)", id, tournament);
  }
}

bool is_superseded(Database& database, std::int64_t game_id) {
  return database.integer("SELECT 1 FROM superseded_games WHERE id = ?", game_id) != 0;
}

std::int64_t import_once(Database& database, const v1::GameRecord& record, const std::string& key) {
  const auto earlier = database.integer("SELECT game_id FROM imported_games WHERE key = ?", key);
  if (earlier != 0) return earlier;
  save_game(database, record);
  if (!key.empty()) database.run("INSERT INTO imported_games VALUES (?, ?)", key, record.id());
  return record.id();
}

std::int64_t owner_of(Database& database, std::int64_t game_id) {
  return database.integer("SELECT owner FROM games WHERE id = ?", game_id);
}

void require_unowned(Database& database, std::int64_t game_id, const Lease& lease) {
  const std::int64_t owner = owner_of(database, game_id);
  if (owner == 0 || owner == lease.id() || !lease.is_alive(owner)) return;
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
  Rows rows = database.query("SELECT seat, digest FROM seat_tokens WHERE game_id = ?", record.id());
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
  const Rows row = find_game_row(database, id);
  auto record = row.message<v1::GameRecord>(0);
  if (row.integer(1) != 0 && is_abandoned(id, row.integer(1))) {
    interrupt(record, "The referee was stopped");
    record.set_sequence(record.sequence() + 1);
  }
  return record;
}

}  // namespace arbiter
