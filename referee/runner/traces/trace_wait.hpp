#pragma once

#include <functional>

#include "sandbox/limit_watch.hpp"
#include "sandbox/process_usage.hpp"
#include "time/clock.hpp"
#include "traces/trace_lines.hpp"

namespace arbiter::traces {

// Lets a player that has already forfeited run for as long as it takes to say where it was. It is
// confined as before and its limits hold. One that stays silent gets half a second of CPU time, and
// one that sleeps far less, so the wait fits a busy machine and an idle one alike.
class TraceWait {
 public:
  // Waits until the deadline for the player to do something, and deals with it. Returns false once
  // no more can come.
  using Listen = std::function<bool(Instant deadline)>;

  // `listen` adds to `buffer`. `limits` may be null.
  TraceWait(const TraceBuffer& buffer, ProcessUsage& usage, LimitWatch* limits, Listen listen);

  // Waits for the end of one more trace than `ended`. False if it did not come.
  bool await_trace(int ended);

  // Signals the threads one at a time, so that their lines do not mix.
  void ask_each_thread();

 private:
  bool may_go_on();

  const TraceBuffer* buffer_;
  ProcessUsage* usage_;
  LimitWatch* limits_;
  Listen listen_;
  Duration cpu_at_start_;
  Instant deadline_;
  Instant next_look_;
  int looks_asleep_ = 0;
};

}  // namespace arbiter::traces
