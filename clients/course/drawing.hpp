// A game in words and characters.
#pragma once

#include <string>
#include <vector>

#include "course/command.hpp"
#include "course/game.hpp"

namespace arbiter::course {

// Comment lines, each with its semicolon and without an ending.
std::vector<std::string> draw_board(const Game& game, Dialect dialect);

// "White 4, Black 1"
std::string disc_counts(const Game& game);

// "White wins" or "a draw"
std::string verdict(std::optional<Color> winner);

}  // namespace arbiter::course
