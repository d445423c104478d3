// The one runner of many games. A job is a match or a tournament; its policy says which games to
// play and takes their results. The runner shares out the cores, plays each game through the turn
// loop, stores it before it reports it, and plays a void game again.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "live/referee.hpp"
#include "play/core_budget.hpp"
#include "play/game_plan.hpp"

namespace arbiter {

// The runner makes one call at a time of each function, but different functions may run at once.
class JobPolicy {
 public:
  JobPolicy() = default;
  JobPolicy(const JobPolicy&) = delete;
  JobPolicy& operator=(const JobPolicy&) = delete;
  virtual ~JobPolicy() = default;

  // A wave is the games that can be played without waiting for a result. This is called when every
  // game of the wave before has been reported, and returns false if the job is done.
  virtual bool next_wave() = 0;

  // Empty at the end of the wave. It may run a few hundred games ahead of `add_result`.
  virtual std::optional<GamePlan> next_game() = 0;

  // Whether a game that has ended is stored. Several threads may ask at once.
  virtual bool keeps(const v1::GameRecord& /*record*/) { return true; }

  // Takes each game once it is stored, in no fixed order. The operator may have aborted it. Returns
  // false to end the job, and the games under way are then dropped.
  virtual bool add_result(const v1::GameRecord& record) = 0;

  // Called at intervals while the job runs. An exception is ignored.
  virtual void report_progress() = 0;
};

struct JobSettings {
  std::string name;  // for the log
  Priority priority = Priority::OperatorJob;
  int jobs = 0;        // games at a time; 0 for as many as the referee's budget has cores
  bool reuse = false;  // a host serves many games
  Duration progress_interval = std::chrono::milliseconds(100);
  std::stop_token stop{};          // the games under way are then dropped
  std::optional<Caller> caller{};  // whose share of the disk its games take
};

// Returns when the job is done or stopped. Throws the cause if a game is void three times running,
// if the store fails, or if the policy throws.
void run_job(Referee& referee, const JobSettings& settings, JobPolicy& policy);

}  // namespace arbiter
