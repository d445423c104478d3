// The two ways of showing a game. Each returns when the session is over.
#pragma once

#include "course/program/keyboard.hpp"
#include "course/program/user_session.hpp"

namespace arbiter::course {

// Prints the protocol's own words, one to a line, and all else after a semicolon.
void play_in_lines(UserSession& session, Keyboard& keyboard);

void play_on_screen(UserSession& session);

}  // namespace arbiter::course
