// The two ways of showing a game. Each returns when the sitting is over.
#pragma once

#include "course/program/keyboard.hpp"
#include "course/program/sitting.hpp"

namespace arbiter::course {

// Prints the protocol's own words, one to a line, and all else after a semicolon.
void play_in_lines(Sitting& sitting, Keyboard& keyboard);

void play_on_screen(Sitting& sitting);

}  // namespace arbiter::course
