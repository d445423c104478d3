// Converts between the referee's messages and the gateway's own.
#pragma once

#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/profile_service.pb.h>

#include "gateway/async_referee.hpp"
#include "gateway/messages.hpp"
#include "gateway/settings.hpp"

namespace arbiter::gateway {

// The course protocol carries only the shipped game, and not a library that has taken its name.
inline constexpr const char* course_game = "reversi@";

struct GameCreation {
  v1::CreateGameRequest request;
  Authority authority = Authority::Anonymous;
  // What a client is told if the referee refuses. It must not see the operator's paths.
  std::function<Error(const Error&)> explain = [](const Error& error) { return error; };
};

// A game between an AI and the seat that the gateway is to hold.
GameCreation game_against_ai(Color first, Color held, const v1::SeatSpec& seat,
                             const Opponent& opponent, const Settings& settings);

// All that the gateway needs of a view.
struct Update {
  std::int64_t sequence = 0;
  std::int64_t turn = 0;
  std::optional<Snapshot> snapshot{};  // nothing while the game waits for a player
};

Update to_update(const v1::GameView& view);

Standing to_standing(const v1::Profile& profile);

}  // namespace arbiter::gateway
