#pragma once

#include <string>

#include "terminal/canvas.hpp"

namespace arbiter::terminal {

// One thing that the person did.
struct Input {
  enum Kind {
    Nothing,  // the wait ended for another reason, such as a resize: draw again
    Text,
    Enter,
    Backspace,
    Escape,
    Next,
    Previous,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Function,
    Click,
    Quit,  // Ctrl-C or Ctrl-D, or the terminal has gone
  };

  Kind kind = Nothing;
  std::string text{};     // for Text: one character
  int number = 0;         // for Function: 1 is F1
  Point point{};          // for Click
  bool repeated = false;  // for Click: the second half of a double click
};

}  // namespace arbiter::terminal
