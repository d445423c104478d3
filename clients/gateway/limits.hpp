#pragma once

#include <chrono>
#include <cstddef>

#include <arbiter/duration.hpp>

#include "course/line_reader.hpp"

namespace arbiter::gateway {

struct Limits {
  std::size_t connections = 4096;
  std::size_t connections_per_address = 2048;
  std::size_t line_bytes = course::default_longest_line;
  std::size_t queued_bytes = std::size_t{64} * 1024;
  Duration idle = std::chrono::minutes(15);
  Duration remote = std::chrono::seconds(15);  // for another server's set-up, and for each move
};

}  // namespace arbiter::gateway
