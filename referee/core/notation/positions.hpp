// Othello positions as people and other programs write them.
#pragma once

#include <string>
#include <string_view>

#include <arbiter/options.hpp>
#include <arbiter/reversi/board.hpp>

namespace arbiter::notation {

// 64 squares from a1 to h8 and then the side to move, in any letter case and with any spaces
// between. Black is X, B or *; White is O or W; an empty square is - or a full stop. A GGS board
// is read too, as "8 -------- ... *" or as a diagram with its labels. Throws Error::BadData.
reversi::Board parse_position(std::string_view text);

// Whether the text is mostly the marks of a position, even if that position is damaged.
bool looks_like_position(std::string_view text);

// "8 -------- -------- ... *", as in GGF's BO.
std::string ggs_board(const reversi::Board& board);

// The options of a game of Othello that starts from `board`, and the reverse.
OptionMap options_starting_at(const reversi::Board& board);
reversi::Board starting_board(const OptionMap& options);

}  // namespace arbiter::notation
