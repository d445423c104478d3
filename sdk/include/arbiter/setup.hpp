#pragma once

#include <string>

#include <arbiter/options.hpp>
#include <arbiter/seat.hpp>

namespace arbiter {

// What a player's constructor is given. An option that the constructor does not read is refused.
struct Setup {
  std::string game;
  Seat seat;
  Options game_options;
  Options options;
  std::string data_directory;  // NAME.data beside NAME.so, which the plugin can read
};

}  // namespace arbiter
