// The games that this process can play, and those that it learns of from a referee.
#pragma once

#include <string>

#include "api/connection.hpp"
#include "rules/rules_libraries.hpp"

namespace CLI {
class App;
}

namespace arbiter::cli {

// The shipped games, and the libraries that the user has named, now or for an earlier game.
RulesLibraries& known_rules();

// Gives --rules to each command under `parent` that deals with games.
void add_rules_flag(CLI::App& parent);

// As a request names `game`, which may be a path on this machine: then NAME@HASH.
std::string requested_game(const std::string& game);

// The rules that a referee means by `game`. If their library is not on this machine, they only
// describe the game: they accept any option, and give no state.
const Rules& rules_at(const Connection& referee, const std::string& game);

}  // namespace arbiter::cli
