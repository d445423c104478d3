// Lists of stored games. A page of any list costs the same however many games there are.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <arbiter/v1/record.pb.h>

#include "store/database.hpp"

namespace arbiter {

// Each field that is set must match.
struct GameFilter {
  v1::Status status = v1::STATUS_UNSPECIFIED;
  std::string game{};
  std::string name{};
  std::string event{};
  bool newest_first = false;
  std::int64_t after_id = 0;  // continues a listing
  bool search = false;        // `name` and `event` are words that a name must hold
};

using OnDamagedGame = std::function<void(std::int64_t id)>;

void warn_of_damaged_game(std::int64_t id);

// Whether a player's name, or an event's, is one that the filter asks for.
bool fits_name(const GameFilter& filter, std::string_view name);
bool fits_event(const GameFilter& filter, std::string_view event);

// Stops when `visit` returns false. A game whose row is damaged is passed over.
void visit_games(Database& database, const GameFilter& filter,
                 const std::function<bool(const v1::GameRecord&)>& visit,
                 const OnDamagedGame& on_damaged = warn_of_damaged_game);

}  // namespace arbiter
