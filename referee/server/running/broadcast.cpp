#include "running/broadcast.hpp"

#include <algorithm>

#include "game/status.hpp"

namespace arbiter {

Broadcast::Broadcast(const RulesRegistry& registry, const std::vector<WatcherHandle>& watchers,
                     const MakeView& make_view) {
  for (const WatcherHandle& watcher : watchers) {
    auto group = std::ranges::find_if(groups_, [&](const Group& candidate) {
      const Watcher& first = *candidate.watchers.front();
      return first.viewer == watcher->viewer && first.with_scene == watcher->with_scene &&
             first.brief == watcher->brief;
    });
    if (group == groups_.end()) {
      v1::WatchGameResponse update;
      *update.mutable_game() = make_view(*watcher);
      sequence_ = update.game().sequence();
      live_ = is_live(update.game().status());
      group = groups_.insert(groups_.end(), {SharedReply(registry, update), {}});
    }
    group->watchers.push_back(watcher);
  }
}

void Broadcast::deliver(const std::optional<Error>& failure) const {
  for (const auto& [update, watchers] : groups_) {
    for (const WatcherHandle& watcher : watchers) {
      if (!failure && sequence_ > watcher->after_sequence) watcher->send(update);
      if (failure || !live_) watcher->end(failure);
    }
  }
}

}  // namespace arbiter
