// Moves as people and other programs write them. Everything that reads a list of moves, from a
// file or from the command line, reads it through here.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <arbiter/rules.hpp>

namespace arbiter::notation {

// Whether the game's moves and positions are written as Othello's are.
inline bool is_othello(const Rules& rules) { return rules.notation == "othello"; }

// "f5" for " F5", and "pass" for each of its spellings. Anything else is left as it is.
std::string standard_othello_move(std::string_view move);

// The moves of "f5d6c3", "1. F5 D6 2. C3" or "+f5-d6+c3", in any character width. What is not a
// move is returned in its place, for the rules to refuse.
std::vector<std::string> split_othello_moves(std::string_view text);

// One move as a person typed it, such as "1. F5", in a spelling that the rules know.
std::string typed_move(std::string_view text, const Rules& rules);

// Whether a line might be a game of Othello in some spelling, and so must not pass for a title.
bool could_be_othello_game(std::string_view line);

// Whether the word begins with something shaped like a legal move: "a1" is shaped like "f5".
bool starts_like_move(std::string_view word, const State& state);

struct Opening {
  OptionMap options;  // of the game
  std::vector<std::string> moves;
  std::string name;
};

// The moves of any game, run together or apart. Their legality is left for the caller to check.
// For Othello the first word may be a position. A word "#" and those after it are a name.
Opening parse_opening(std::span<const std::string> words, const Rules& rules, OptionMap options);

}  // namespace arbiter::notation
