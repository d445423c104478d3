#pragma once

#include <chrono>
#include <memory>

#include "terminal/canvas.hpp"
#include "terminal/input.hpp"

namespace arbiter::terminal {

// Takes over the terminal, and gives it back as it was. There may be one at a time.
class Screen {
 public:
  // Whether standard input and output are both a terminal that can place its cursor.
  static bool available();

  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  [[nodiscard]] Size size() const;

  // Uses ASCII where the locale has no more, and as many colours as there are.
  void show(const Canvas& canvas);

  // Gives Input::Nothing after a resize, or once `timeout` has run out.
  Input read(std::chrono::milliseconds timeout = std::chrono::milliseconds(200));

 private:
  struct Curses;
  std::unique_ptr<Curses> curses_;
};

}  // namespace arbiter::terminal
