#pragma once

#include <algorithm>
#include <cstdint>

#include "quota/descriptor_shares.hpp"
#include "quota/quota.hpp"

namespace arbiter {

// What visitors' live games may hold. The operator's games, and the games of matches and
// tournaments, are outside it, so they always have room.
struct VisitorQuotas {
  explicit VisitorQuotas(std::int64_t max_games)
      : games(game_limits(max_games)),
        memory({.name = "memory_mb",
                .what = "MB of memory for visitors' opponents",
                .total = static_cast<std::int64_t>(available_resources().memory_mb / 2),
                .per_connection = static_cast<std::int64_t>(available_resources().memory_mb / 4)}) {
  }

  Quota games;
  Quota memory;

  // Such a game keeps a core busy whether or not the visitor stays.
  Quota unattended_games{{.name = "unattended_games",
                          .what = "games between hosted players without the operator's token",
                          .total = 8}};

 private:
  static QuotaLimits game_limits(std::int64_t max_games) {
    const std::int64_t total = std::min(max_games, DescriptorShares::of_this_process().games);
    return {.name = "games",
            .what = total < max_games ? "open games (ulimit -n)" : "open games (--max-games)",
            .total = total,
            .per_address = std::max<std::int64_t>(2048, total / 2),
            .per_connection = std::max<std::int64_t>(1024, total / 4)};
  }
};

}  // namespace arbiter
