#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>

#include "quota/descriptor_shares.hpp"
#include "quota/quota.hpp"

namespace arbiter {

// Counts the games that keep their thread and their hosted players while a caller is to move.
class Residents {
 public:
  explicit Residents(std::int64_t places)
      : free_(std::make_shared<std::atomic<std::int64_t>>(places)) {}

  [[nodiscard]] bool is_full() const { return *free_ <= 0; }

  // A place for as long as the result is kept, or null if all are taken.
  [[nodiscard]] std::shared_ptr<void> take() {
    if (--*free_ >= 0) return {free_.get(), [free = free_](void* /*same*/) { ++*free; }};
    ++*free_;
    return nullptr;
  }

 private:
  std::shared_ptr<std::atomic<std::int64_t>> free_;
};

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
  Residents residents{DescriptorShares::of_this_process().games};

  // Such a game is never parked, and so holds its descriptors even if it is no resident.
  Quota unparkable_games{
      {.name = "unparkable_games",
       .what = "games against opponents that play only from the start",
       .total = std::max<std::int64_t>(DescriptorShares::of_this_process().games / 2, 1)}};

  // Such a game keeps a core busy whether or not the visitor stays.
  Quota unattended_games{{.name = "unattended_games",
                          .what = "games between hosted players without the operator's token",
                          .total = 8}};

 private:
  static QuotaLimits game_limits(std::int64_t max_games) {
    constexpr std::int64_t games_per_mb = 4;
    const std::int64_t total = std::min(
        max_games, games_per_mb * static_cast<std::int64_t>(available_resources().memory_mb));
    return {.name = "games",
            .what = total < max_games ? "open games (memory)" : "open games (--max-games)",
            .total = total,
            .per_address = std::max<std::int64_t>(2048, total / 2),
            .per_connection = std::max<std::int64_t>(1024, total / 4)};
  }
};

}  // namespace arbiter
