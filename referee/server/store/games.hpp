// The table of games.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/v1/record.pb.h>

#include "store/database.hpp"
#include "store/game_lists.hpp"
#include "store/lease.hpp"

namespace arbiter {

// A game as it is stored, which is far cheaper to make and to keep than a copy of its record.
struct GameRow {
  std::int64_t id;
  std::string game;
  v1::Status status;
  std::string names;
  std::string event;
  std::int64_t owner;
  std::string record;
};

// `owner` is the lease of the referee that runs the game.
GameRow row_of(const v1::GameRecord& record, std::int64_t owner);

// Adds the game, or replaces it.
void save_game(Database& database, const GameRow& row);
void save_game(Database& database, const v1::GameRecord& record, std::int64_t owner = 0);

// Throws Error::NotFound, or Error::BadData if its row is damaged.
v1::GameRecord load_game(Database& database, std::int64_t id);

// Nothing if its row is damaged or lost.
std::optional<v1::GameRecord> readable_game(Database& database, std::int64_t id);

// Also in the reason for a forfeit or a resignation.
void rename_seats(v1::GameRecord& record, const std::vector<std::string>& names);

// The games of the tournament that are not among `counted`.
std::vector<std::int64_t> uncounted_games(Database& database, const std::string& tournament,
                                          std::vector<std::int64_t> counted);

// Marks these games of the tournament, and no others. An extra game counts only for grades.
void mark_uncounted(Database& database, const std::string& tournament,
                    const std::vector<std::int64_t>& superseded,
                    const std::vector<std::int64_t>& extra);
bool is_superseded(Database& database, std::int64_t game_id);
bool is_extra(Database& database, std::int64_t game_id);

// Stores the game, unless one was imported with `key` before. Returns the id of whichever is
// stored. An empty key matches nothing.
std::int64_t import_once(Database& database, const v1::GameRecord& record, const std::string& key);

// The lease of the referee that runs the game, or 0.
std::int64_t owner_of(Database& database, std::int64_t game_id);

// Throws Error::Refused if another referee, still alive, runs the game.
void require_unowned(Database& database, std::int64_t game_id, const Lease& lease);

// The digest of each seat's token; empty for a seat that has none.
using TokenHashes = std::vector<std::string>;
void save_token_hashes(Database& database, std::int64_t game_id, const TokenHashes& hashes);
TokenHashes load_token_hashes(Database& database, const v1::GameRecord& record);

// Whether a game that is stored as live has been left by the referee with the lease `owner`.
using IsAbandoned = std::function<bool(std::int64_t game_id, std::int64_t owner)>;

std::vector<std::int64_t> abandoned_games(Database& database, const IsAbandoned& is_abandoned);

// As load_game, but an abandoned game comes back interrupted. Nothing is written.
v1::GameRecord load_recovered(Database& database, std::int64_t id, const IsAbandoned& is_abandoned);

}  // namespace arbiter
