// The work of `arbiter games list` and `show`.
#pragma once

#include <cstdint>
#include <optional>

#include <arbiter/v1/game_service.pb.h>

#include "api/connection.hpp"

namespace arbiter::cli {

// For the player that the request names. A forfeit is a loss too.
enum class ResultFilter { Any, Win, Loss, Draw, Forfeit };

// The newest `limit` games that match, or all of them for 0.
void list_games(const Connection& connection, v1::ListGamesRequest request, ResultFilter result,
                int limit, bool json);

struct ShowFlags {
  std::int64_t id = 0;
  std::optional<int> after_move;
  bool boards = false;
  bool logs = false;
  bool graph = false;
  bool json = false;
};

void show_game(const Connection& connection, const ShowFlags& flags);

}  // namespace arbiter::cli
