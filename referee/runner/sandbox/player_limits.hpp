#pragma once

#include <cstddef>
#include <cstdint>

#include <arbiter/duration.hpp>

namespace arbiter {

inline constexpr int max_plugin_descriptors = 32;

// The limits on each player's process.
struct PlayerLimits {
  std::uint64_t memory_mb = 1024;               // of address space
  int threads = 16;                             // the first included
  std::size_t log_kb = 16;                      // kept with each game
  Duration startup = std::chrono::seconds(10);  // to load, and again to create the player
};

}  // namespace arbiter
