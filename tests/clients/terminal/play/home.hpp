#pragma once

#include <filesystem>

#include "api/server.hpp"
#include "files/files.hpp"
#include "files/scratch_folder.hpp"
#include "games/shipped.hpp"
#include "terminal/play/game_session.hpp"

namespace arbiter::play {

// A referee in this process and its client, as `arbiter play` has them.
struct Home {
  explicit Home(const std::filesystem::path& database)
      : server(shipped_games(), {.database = database}, {}),
        context{Connection(server.channel(), server.operator_token())} {}

  Server server;
  Context context;
};

// False if the game ends first.
inline bool await_turn(GameSession& session) {
  while (!session.our_turn() && !session.over()) session.advance(std::chrono::seconds(1));
  return !session.over();
}

}  // namespace arbiter::play
