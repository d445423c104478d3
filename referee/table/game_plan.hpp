#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/record.pb.h>

#include "seats/player.hpp"

namespace arbiter {

// A game that is ready to be played or continued.
struct GamePlan {
  v1::GameRecord record;
  std::vector<PlayerHandle> players;  // for each seat; null unless it is hosted

  // Each adds the next seat.
  void seat(const std::string& name, PlayerHandle player, const v1::TimeControl& clock);
  void seat_caller(const std::string& name, v1::SeatKind kind, const v1::TimeControl& clock);

  // Call it once the seats are there. Games with the same `chance_seed` get the same deals.
  void seed(std::uint64_t players_seed, std::uint64_t chance_seed);
};

// With no seats yet. Throws Error::Invalid for a bad option, or an opening that is illegal or ends
// the game.
GamePlan plan_game(const Rules& rules, const OptionMap& options,
                   std::span<const std::string> opening);

}  // namespace arbiter
