#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "api/router.hpp"
#include "store/store.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter {

// The spectators of tournaments. They are served from the store, by one thread that never waits for
// them, so they cannot hold up a game, and a tournament may run in another process.
class TournamentWatchers {
 public:
  TournamentWatchers(const RulesRegistry& registry, Store& store)
      : registry_(registry), store_(store) {}

  // Both throw Error::NotFound for an unknown name.
  [[nodiscard]] v1::Tournament get(const v1::GetTournamentRequest& request) const;
  void watch(const v1::WatchTournamentRequest& request, const CallHandle& call);

 private:
  struct Spectator {
    CallHandle call;
    bool with_cross_table;
  };

  struct Audience {
    v1::Tournament shown;
    std::vector<Spectator> spectators;
  };

  [[nodiscard]] v1::Tournament load(const std::string& name) const;
  void refresh();
  void refresh(const std::string& name, Audience& audience) const;

  const RulesRegistry& registry_;
  Store& store_;
  std::mutex mutex_;
  std::map<std::string, Audience> audiences_;
  PeriodicTask ticker_{std::chrono::milliseconds(500), [this] { refresh(); }};
};

}  // namespace arbiter
