#pragma once

#include <algorithm>
#include <cstdint>

#include "files/descriptor.hpp"
#include "system/resources.hpp"

namespace arbiter {

// How a server divides its limit on open files, so that visitors cannot use them up. What is left
// over is for the database and the operator.
struct DescriptorShares {
  std::int64_t games;
  std::int64_t connections;      // for each of the three listeners
  std::int64_t new_connections;  // to gRPC, which have made no call yet

  static DescriptorShares of_this_process() {
    constexpr std::int64_t per_game = 4;  // one of its own, and three for a hosted player
    const auto limit = static_cast<std::int64_t>(std::min<rlim_t>(descriptor_limit(), 1 << 30));
    const std::int64_t wanted = std::max<std::int64_t>(limit / 8, 96 + 16 * core_count());
    const std::int64_t share = std::max<std::int64_t>((limit - std::min(wanted, limit / 2)) / 8, 1);
    return {.games = 4 * share / per_game, .connections = share, .new_connections = share};
  }
};

}  // namespace arbiter
