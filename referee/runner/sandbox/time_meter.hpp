#pragma once

#include <optional>
#include <span>
#include <string>

#include "game/turn.hpp"
#include "sandbox/process_usage.hpp"
#include "sandbox/waiter.hpp"

namespace arbiter {

// Times one task after another of a player's processes, from what the kernel says and nothing else.
// The charge is the wall time less the time spent waiting for a core or for the referee. A player
// could cause such waits on purpose, so it is always charged at least its CPU time. Several threads
// can use more CPU time than there is wall time, and then the charge is the wall time.
class TimeMeter {
 public:
  // The kernel notes when a plugin answers, and its sleeps can be counted. Neither holds for a
  // program. So that is not charged for the time that the referee itself waited for a core, and is
  // charged for more than its CPU time only in a task during which it has been seen asleep.
  enum class Kind { Plugin, Program };

  explicit TimeMeter(pid_t process, Kind kind = Kind::Plugin) : usage_(process), kind_(kind) {}

  ProcessUsage& usage() { return usage_; }

  // Call it before `start`, where the few milliseconds that a hypervisor may take could matter. If
  // the player does the task alone and without sleeping, it is charged for CPU time only.
  void count_sleeps();

  // Call these just before and just after the player is given its task.
  void start(std::optional<Duration> allowance);
  void handed_over();

  // Waits as `waiter` does. False once the allowance is used up and nothing is ready. At
  // `until` it returns true, though nothing may be ready. If the limit on wall time passes because
  // the player was stopped from outside, it throws an Error.
  bool wait(Waiter& waiter, std::span<pollfd> descriptors, Instant until = Instant::max());

  // Since the last wait the referee has been measuring, and would not have seen an answer.
  void excuse_measuring();

  // The player turns out to have been blocked on the referee, for some of the last wait.
  void excuse_last_wait();

  // Call it before a thread ends, since the kernel then forgets how long it waited for a core.
  // Its last wait cannot be known, so an answer to this task is charged only for CPU time and for
  // the intervals between samples through which the plugin has slept.
  void thread_is_ending();

  // The same for a program, whose threads and processes may end all the time. From then on the task
  // is charged its CPU time, and the intervals between samples through which all of it has slept.
  void part_of_tree_is_ending() { has_unknown_waits_ = true; }

  // When the player's answer or other event arrived. If that is in doubt, it is the earliest time.
  [[nodiscard]] Instant arrival() const { return stalled_ ? slept_ : std::min(woke_, due_); }

  // `alone` says that the process has answered and has one thread, so that all of its CPU time is
  // time taken.
  Timing stop(Instant end, bool alone);

  // "ran out of time: it used 25ms and had 20ms".
  [[nodiscard]] std::string describe_overrun(const Timing& timing) const;
  [[nodiscard]] bool overran(const Timing& timing) const { return timing.charged > allowance_; }

 private:
  void sample_sleep(std::span<pollfd> descriptors);
  ProcessUsage::State look();
  Duration time_left();
  [[nodiscard]] Duration excused() const;
  [[nodiscard]] Duration backstop() const;
  [[nodiscard]] bool stayed_awake() const;

  ProcessUsage usage_;
  Kind kind_;
  Duration own_wait_before_{};
  bool was_quick_ = false;  // the last task
  Duration cpu_before_{};
  Duration waited_before_{};
  std::optional<ProcessUsage::Sleeps> sleeps_before_;
  std::int64_t instant_answers_ = 0;  // in a row

  Duration allowance_{};
  Instant started_;
  Instant check_at_;      // the allowance cannot be used up before this
  Duration excused_{};    // spent waiting for the referee
  Duration absent_{};     // for which the referee did not run when it should have
  Instant slept_;         // the last wait began,
  Instant due_;           // should have ended by,
  Instant woke_;          // and ended
  bool stalled_ = false;  // the last wait ended far too late
  bool expired_ = false;
  bool lost_a_thread_ = false;
  bool has_unknown_waits_ = false;  // by a part that has ended, for the disk, or while stopped
  Instant sample_at_;
  Duration sample_interval_{};
  bool was_seen_asleep_ = false;
  bool was_seen_stopped_ = false;
  Duration seen_asleep_{};
  std::optional<Duration> cpu_when_last_seen_;
};

}  // namespace arbiter
