#pragma once

#include <cstddef>
#include <cstdint>

#include <arbiter/duration.hpp>

namespace arbiter {

inline constexpr int max_plugin_descriptors = 32;
inline constexpr int max_program_descriptors = 256;
// In all of a program's processes. Runtimes start threads of their own, some one for each core.
inline constexpr int max_program_threads = 256;

// A write past the limit for one file fails. Passing either of the others is a fault.
inline constexpr std::uint64_t max_scratch_file_mb = 64;
inline constexpr std::uint64_t max_scratch_mb = 256;
inline constexpr std::size_t max_scratch_entries = 20'000;

// The limits on each player's process.
struct PlayerLimits {
  std::uint64_t memory_mb = 1024;               // a plugin's address space, or a program's resident
  int threads = 16;                             // the first included
  std::size_t log_kb = 16;                      // kept with each game
  Duration startup = std::chrono::seconds(10);  // to load, and again to create the player
};

}  // namespace arbiter
