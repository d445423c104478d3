#include "table/broadcast.hpp"

#include <algorithm>

namespace arbiter {

Broadcast::Broadcast(const std::vector<WatcherHandle>& watchers, const MakeView& make_view) {
  for (const WatcherHandle& watcher : watchers) {
    auto group = std::ranges::find_if(groups_, [&](const Group& candidate) {
      const Watcher& first = *candidate.watchers.front();
      return first.viewer == watcher->viewer && first.with_scene == watcher->with_scene;
    });
    if (group == groups_.end()) {
      group = groups_.emplace(groups_.end());
      *group->update.mutable_game() = make_view(watcher->viewer, watcher->with_scene);
    }
    group->watchers.push_back(watcher);
  }
}

void Broadcast::deliver(const std::optional<Error>& failure) const {
  for (const auto& [update, watchers] : groups_) {
    const v1::Status status = update.game().status();
    for (const WatcherHandle& watcher : watchers) {
      if (!failure && update.game().sequence() > watcher->after_sequence) watcher->send(update);
      if (failure || status == v1::STATUS_OVER || status == v1::STATUS_SUSPENDED) {
        watcher->end(failure);
      }
    }
  }
}

}  // namespace arbiter
