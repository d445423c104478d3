// The state of a game and of a person, in words.
#pragma once

#include <string>
#include <vector>

#include <arbiter/v1/game.pb.h>
#include <arbiter/v1/profile_service.pb.h>

namespace arbiter::play {

class GameSession;

// "Reversi, game 12"
std::string title_of(const v1::GameType& type, const v1::GameView& view);

// The person's or the program's name, or failing that the seat's.
std::string name_of(const v1::GameView& view, int seat);

// "ada (Black): 12", and the time left on a person's clock.
std::string seat_line(const GameSession& session, int seat);

// Whose turn it is and what they are to do, or how the game ended.
std::string turn_line(const GameSession& session);

// "Won 3, lost 2, drawn 0 (ratio 1.50)"
std::string totals_line(const v1::Profile& profile);

// The level, in a game that has levels, the totals and the last ten results.
std::vector<std::string> record_lines(const GameSession& session);

// After a game: what it did to the level, and what it takes to move up.
std::vector<std::string> level_lines(const GameSession& session);

}  // namespace arbiter::play
