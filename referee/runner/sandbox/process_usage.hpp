// What the kernel says of another process, and of the rest of the process group that it leads.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <sys/types.h>

#include <arbiter/duration.hpp>

namespace arbiter {

class ProcessUsage {
 public:
  explicit ProcessUsage(pid_t pid) : pid_(pid), cpu_by_process_{{pid, {}}} {}

  // Only the first process is measured until one of these is called. The kernel has no list of a
  // group's members, so a child that is expected is looked for among all processes.
  void add(pid_t process);
  void expect_child();
  void expect_unannounced_children() { has_unannounced_children_ = true; }
  void find_children();

  // As of the last measurement, with those that have ended but have not been waited for.
  [[nodiscard]] std::vector<pid_t> processes() const;

  // Call it before a thread or a process ends, since the kernel then forgets its times.
  void update();

  // Each of these is a total over all threads, since the first began. `alone` says that there is
  // known to be one thread, which saves listing them.
  Duration cpu();
  Duration waited_for_a_core(bool alone = false);

  // Runnable if some thread is running or waiting for a core; a wait is counted only once it is
  // over. Otherwise Stopped if one has been stopped from outside, and Blocked if one is waiting for
  // the disk or for a lock in the kernel.
  enum class State { Asleep, Blocked, Stopped, Runnable };
  State state();

  // Call it when one of the processes signals itself or another of them. Once that has been a stop
  // signal, those that are stopped count as asleep.
  void note_own_signal(int signal);

  // How often the first thread has given up its core of its own accord, and how often it has woken.
  struct Sleeps {
    std::int64_t begun = 0;
    std::int64_t ended = 0;
  };
  [[nodiscard]] std::optional<Sleeps> sleeps() const;

  // Leaves out those that are ending, which may have been joined already.
  [[nodiscard]] int threads() const;

  // Those that have a handler for the signal and do not block it, each after its process.
  [[nodiscard]] std::vector<std::pair<pid_t, pid_t>> threads_that_catch(int signal) const;

  // In resident memory. A page that several processes share is divided between them.
  bool holds_more_than(std::uint64_t memory_mb);

  // A path in /proc for each descriptor.
  [[nodiscard]] std::vector<std::string> open_files() const;

 private:
  void update_members();

  pid_t pid_;
  std::map<pid_t, Duration> cpu_by_process_;
  Duration cpu_of_ended_{};
  int children_expected_ = 0;
  int searches_left_ = 0;
  bool has_unannounced_children_ = false;
  bool stops_itself_ = false;
  Duration waited_{};
  std::map<pid_t, Duration> waited_by_thread_;
};

// Each is 0 for one that is gone.
pid_t process_of(pid_t thread);
pid_t parent_of(pid_t process);

// The text at an address in a thread's memory, no longer than a path. Empty if it cannot be read.
std::string path_in_memory(pid_t thread, std::uint64_t address);

// How long the calling thread has waited for a core, since it began.
Duration own_wait_for_a_core();

// A file in /proc that cannot be opened usually belongs to a process that is gone. If the trouble
// is ours instead, the player must not be charged for what we could not measure.
void throw_if_our_failure(int code);

// The CPU time of a process group, with that of the children that its members have waited for.
Duration cpu_of_group(pid_t group);

}  // namespace arbiter
