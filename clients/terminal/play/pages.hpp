// The two things that fill the screen. Each runs until the person leaves it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "terminal/play/seating.hpp"
#include "terminal/screen.hpp"

namespace arbiter::play {

// Where to go from a page.
struct Exit {
  enum Kind { Quit, Back, Play };

  Kind kind = Quit;
  Seating seating{};       // for Play
  std::string farewell{};  // for Quit: to print once the terminal is restored
};

Exit run_game_page(terminal::Screen& screen, const Client& client, Seating seating);

// Starts a game from the position after `moves`, in which `seat` is to move.
using TryAgain = std::function<Seating(int moves, int seat)>;

Exit run_review_page(terminal::Screen& screen, const Client& client, std::int64_t game_id,
                     const TryAgain& try_again);

}  // namespace arbiter::play
