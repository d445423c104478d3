#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include <arbiter/seat.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "auth/visibility.hpp"
#include "store/store.hpp"

namespace arbiter {

// Its functions run on the store's thread, and must not block.
struct Watcher {
  Viewer viewer;
  bool with_scene = false;
  bool brief = false;
  std::int64_t after_sequence = 0;
  std::function<void(const SharedReply& update)> send;  // a v1::WatchGameResponse
  Store::Done end;
};

using WatcherHandle = std::shared_ptr<const Watcher>;

// Views that are made now, and sent once what they show has been stored.
class Broadcast {
 public:
  using MakeView = std::function<v1::GameView(const Watcher&)>;

  // Watchers who see the same share one view, which is serialized once.
  Broadcast(const RulesRegistry& registry, const std::vector<WatcherHandle>& watchers,
            const MakeView& make_view);

  // Ends the streams too, after a failure or a view of a game that has stopped.
  void deliver(const std::optional<Error>& failure) const;

 private:
  struct Group {
    SharedReply update;
    std::vector<WatcherHandle> watchers;
  };

  std::vector<Group> groups_;
  std::int64_t sequence_ = 0;
  bool live_ = false;
};

}  // namespace arbiter
