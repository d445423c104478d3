#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "sandbox/call_listener.hpp"
#include "sandbox/launcher.hpp"
#include "sandbox/process_usage.hpp"

namespace arbiter {

// Rules on the system calls that a confined host's filter passes to us, and keeps the host off the
// CPU between its turns. A host with one thread is held in the call in which it parks, which costs
// nothing. One that has ever had more is stopped by signal.
class SeccompSupervisor {
 public:
  struct Call {
    enum Kind { Answered, Parked, ThreadEnding, Forbidden };

    Kind kind = Answered;
    std::string action{};  // if forbidden: "tried to start a process (clone)"
  };

  // `usage` is told of the signals that the host sends itself, and must outlive the supervisor.
  SeccompSupervisor(const Child& host, int max_threads, ProcessUsage& usage);

  // Whether the host's turn ends when it parks, and not when it replies.
  [[nodiscard]] bool waits_for_parking() const { return parking_; }

  // Call it when the listener is ready. A host that has parked, or a thread that is about to
  // end, is held until `release`.
  Call take_call();

  [[nodiscard]] bool sent_itself(int signal) const { return own_signals_.contains(signal); }

  void hold();
  void release();

  // For a host that has forfeited. A thread that is held in a forbidden call gets `signal`, and the
  // call fails. Returns whether there was one.
  bool interrupt_forbidden_call(int signal);

 private:
  Call rule_on(const seccomp_notif& call);
  Call rule_on_thread(const seccomp_notif& call);

  CallListener listener_;
  ProcessUsage* usage_;
  pid_t pid_;
  int max_threads_;
  bool parking_;
  bool stopped_ = false;
  std::set<int> own_signals_;
  std::optional<std::uint64_t> parked_in_;
  std::optional<std::uint64_t> ending_in_;
  std::optional<seccomp_notif> forbidden_;
};

}  // namespace arbiter
