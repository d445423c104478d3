// The two ways of showing a game. Each returns when the session is over.
#pragma once

#include "course/program/user_session.hpp"
#include "terminal/standard_input.hpp"

namespace arbiter::course {

// Prints the protocol's own words, one to a line, and all else after a semicolon.
void play_in_lines(UserSession& session, terminal::StandardInput& input);

void play_on_screen(UserSession& session);

}  // namespace arbiter::course
