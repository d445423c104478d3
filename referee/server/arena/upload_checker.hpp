#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>

#include "arena/builds.hpp"
#include "threads/thread_group.hpp"

namespace arbiter::arena {

// Builds and checks one arena's pending versions, one for each core at a time. Entrants take turns,
// so many uploads by one delay nobody else. A version that cannot be checked through our own
// trouble stays pending, and is tried again.
class UploadChecker {
 public:
  using GetBuilds = std::function<std::shared_ptr<Builds>()>;

  // `on_verdict` is called after each verdict is stored. Destroying the checker waits for its
  // threads, so `stop` must have been requested by then.
  UploadChecker(Referee& referee, std::int64_t arena, GetBuilds builds,
                std::function<void()> on_verdict, std::stop_token stop)
      : referee_(referee),
        arena_(arena),
        builds_(std::move(builds)),
        on_verdict_(std::move(on_verdict)),
        stop_(std::move(stop)) {}

  // Starts as many checks as there is room for, and returns.
  void start_checks();

 private:
  struct Retry {
    Duration pause{};
    Instant at{};
    bool is_stored = false;  // the version's row has the problem
  };

  std::optional<VersionRow> take_next();
  void work(VersionRow version);
  void check(VersionRow version);
  void postpone(VersionRow version, const Error& cause);

  Referee& referee_;
  std::int64_t arena_;
  GetBuilds builds_;
  std::function<void()> on_verdict_;
  std::stop_token stop_;

  std::mutex mutex_;
  std::set<std::int64_t> busy_;                     // entrants
  std::map<std::int64_t, std::int64_t> last_turn_;  // by entrant
  std::int64_t turns_ = 0;
  std::map<std::int64_t, Retry> retries_;  // by version
  ThreadGroup threads_;
};

}  // namespace arbiter::arena
