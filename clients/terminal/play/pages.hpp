// How the full-screen pages of a game and of its review pass control to each other.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "terminal/play/game_setup.hpp"
#include "terminal/screen.hpp"

namespace arbiter::play {

// Where to go from a page.
struct Exit {
  enum Kind { Quit, Back, Play };

  Kind kind = Quit;
  LocalSeats seats{};             // for Play
  std::string closing_message{};  // for Quit: to print once the terminal is restored
};

// Starts a game from the position after `moves`, in which `seat` is to move.
using TryAgain = std::function<LocalSeats(int moves, int seat)>;

// `name` chooses the side, as for a Review.
Exit run_review_page(terminal::Screen& screen, const Context& context, std::int64_t game_id,
                     const std::string& name, const TryAgain& try_again);

}  // namespace arbiter::play
