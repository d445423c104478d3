#include "live/queues.hpp"

#include <algorithm>

#include "live/game_manager.hpp"

namespace arbiter {

std::optional<Queues::OpenSeat> Queues::take_or_offer(const std::string& queue, OpenSeat own,
                                                      int count) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(seats_, [&](const auto& entry) {
    const auto& game = entry.second.game;
    return game.wait_for(Duration{}) == std::future_status::ready &&
           !games_.find(game.get().game_id());
  });
  const auto [first, last] = seats_.equal_range(queue);
  const auto oldest = std::find_if(first, last, [&](const auto& entry) {
    return own.opener.empty() || entry.second.opener != own.opener;
  });
  if (oldest != last) return std::move(seats_.extract(oldest).mapped());
  for (own.index = 0; own.index < count; ++own.index) seats_.emplace(queue, own);
  return std::nullopt;
}

}  // namespace arbiter
