#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sandbox/call_listener.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/process_usage.hpp"

namespace arbiter {

// Rules on the system calls that a confined program's filter passes to us: those that start or end
// a thread or a process, send a signal, ask for a group, change a file's mode or take much shared
// memory. None of the program's processes can leave its process group, so that group is its tree.
class TreeSupervisor {
 public:
  struct Call {
    bool ends_a_thread = false;           // or may do, as a signal can
    std::optional<std::string> excess{};  // "tried to run more than its limit of ..."
  };

  // `usage` is told of the tree's processes, and is brought up to date before any of them ends.
  // Both it and `child` must outlive the supervisor.
  TreeSupervisor(const Child& child, const SandboxPolicy& policy, ProcessUsage& usage);

  // Call it when the child's listener is ready.
  Call take_call();

  // For a program that has closed its output: how it ended, letting it run on for a moment.
  host::Status await_end();

  // Whether a kill that did not come from the tree explains how its first process ended. A shell
  // reports that its child was killed by exiting with 128 plus the signal's number.
  [[nodiscard]] bool was_killed_from_outside(const host::Status& status) const;

 private:
  Call rule_on_start(const seccomp_notif& call);
  Call rule_on_signal(const seccomp_notif& call);
  std::vector<pid_t> targets_of(pid_t named, pid_t caller);
  void rule_on_group(const seccomp_notif& call);
  [[nodiscard]] pid_t apparent_group(pid_t process) const;
  void rule_on_shared_memory(const seccomp_notif& call);
  [[nodiscard]] int change_mode(const seccomp_notif& call) const;

  const Child* child_;
  ProcessUsage* usage_;
  CallListener listener_;
  int max_threads_;
  std::uint64_t shared_bytes_left_;
  int threads_at_most_ = 1;
  std::size_t children_started_ = 0;
  std::set<pid_t> ended_by_itself_;  // the children that exited, or that the tree killed
  std::set<pid_t> apparent_leaders_;
  std::set<int> signals_to_first_;
};

// Whether it exited as a shell or a JVM does that has seen a SIGKILL or a SIGTERM.
bool reports_a_kill(const host::Status& status);

}  // namespace arbiter
