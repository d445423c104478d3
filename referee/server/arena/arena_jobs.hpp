#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "arena/builds.hpp"

namespace arbiter::arena {

// The work of arenas that goes on without a call: checking uploads, the leaderboard and the final.
//
// Calls only change the database. One of the referees that share it holds each arena, by its lease,
// and finds the work there, so nothing is lost with a referee that is killed. A server takes every
// arena that is free. A command's own referee takes one only when it is asked for work, and plays
// no leaderboard. Any thread may use it.
class ArenaJobs {
 public:
  ArenaJobs(Referee& referee, RefereeSettings settings);
  ArenaJobs(const ArenaJobs&) = delete;
  ArenaJobs& operator=(const ArenaJobs&) = delete;
  ~ArenaJobs();

  // Looks at the database now, and not only within a second.
  void wake();

  // The same, for a call that has left work in the arena, and will wait for it.
  void attend(std::int64_t arena);

  // For the arena's settings as they are now.
  std::shared_ptr<Builds> builds(std::int64_t arena);

  // Builds the baselines of settings that are not stored yet. Throws for one that cannot play.
  void try_baselines(const ArenaRow& arena, const std::stop_token& stop);

  // Ends all the work, which a later referee will go on with.
  void stop();

 private:
  class Worker;

  void supervise(const std::stop_token& stop);
  void follow_arenas(std::map<std::int64_t, Worker>& workers, const std::stop_token& stop);
  bool take(std::int64_t arena);

  Referee& referee_;
  RefereeSettings settings_;

  std::mutex builds_mutex_;
  std::map<std::int64_t, std::shared_ptr<Builds>> builds_;

  std::mutex mutex_;
  std::condition_variable_any woken_;
  bool is_woken_ = false;
  bool is_stopped_ = false;
  std::set<std::int64_t> attended_;
  std::jthread supervisor_;
};

}  // namespace arbiter::arena
