// Starts, resumes or restores the game that a person asked for.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <arbiter/v1/game.pb.h>

#include "terminal/play/context.hpp"

namespace arbiter::play {

struct LocalSeats {
  std::int64_t game_id = 0;
  std::map<int, std::string> tokens{};  // for each seat that is played at this keyboard
};

v1::GameType game_type(const Context& context, const std::string& name);
v1::GameType game_type(const Context& context, const v1::GameView& game);

// A new game, a suspended one or one from a file, as `wanted` says.
LocalSeats open_game(const Context& context, const PlayOptions& wanted);

// A new game between the players of one that was just played here, from the position after its
// first `moves`.
LocalSeats start_rematch(const Context& context, std::int64_t game_id, int moves = 0);

// The same for any finished game, which may have been imported or played by others. In a game that
// is not their own, the person takes `seat`.
LocalSeats start_from_position(const Context& context, const PlayOptions& wanted,
                               std::int64_t game_id, int moves, int seat);

// The id of the finished game that `wanted.review` names.
std::int64_t game_to_review(const Context& context, const PlayOptions& wanted);

}  // namespace arbiter::play
