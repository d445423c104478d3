// Between the referee's messages and the gateway's own.
#pragma once

#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/profile_service.pb.h>

#include "gateway/caller.hpp"
#include "gateway/messages.hpp"
#include "gateway/settings.hpp"

namespace arbiter::gateway {

struct GameOrder {
  v1::CreateGameRequest request;
  Authority authority = Authority::Visitor;
  // What a client is told if the referee refuses. The operator's paths are not for its eyes.
  std::function<Error(const Error&)> explain = [](const Error& error) { return error; };
};

// A game between an AI and the seat that the gateway is to hold.
GameOrder order_game(Color first, Color held, const v1::SeatSpec& seat, const Opponent& opponent,
                     const Settings& settings);

// All that the gateway needs of a view.
struct Update {
  std::int64_t sequence = 0;
  std::int64_t turn = 0;
  std::optional<Snapshot> snapshot{};  // nothing while the game waits for a player
};

Update to_update(const v1::GameView& view);

Standing to_standing(const v1::Profile& profile);

}  // namespace arbiter::gateway
