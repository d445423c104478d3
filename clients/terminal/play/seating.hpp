// The ways of coming to sit at a game.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <arbiter/v1/game.pb.h>

#include "terminal/play/client.hpp"

namespace arbiter::play {

struct Seating {
  std::int64_t game_id = 0;
  std::map<int, std::string> tokens{};  // for each seat that is played at this keyboard
};

v1::GameType game_type(const Client& client, const std::string& name);

// A new game, a suspended one or one from a file, as the wishes say.
Seating sit_down(const Client& client, const Wishes& wishes);

// A new game between the players of one that was just played here, from the position after its
// first `moves`.
Seating sit_again(const Client& client, std::int64_t game_id, int moves = 0);

// The same for any finished game, which may have been imported or played by others. In a game that
// is not their own, the person takes `seat`.
Seating sit_in(const Client& client, const Wishes& wishes, std::int64_t game_id, int moves,
               int seat);

// The id of the finished game that `wishes.review` names.
std::int64_t game_to_review(const Client& client, const Wishes& wishes);

}  // namespace arbiter::play
