#include "sandbox/seccomp_supervisor.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <sched.h>
#include <seccomp.h>

#include <arbiter/text.hpp>

namespace arbiter {
namespace {

struct ForbiddenAction {
  std::string_view action;
  std::string_view calls;
};

constexpr std::array forbidden_actions{
    ForbiddenAction{"start a process", "clone fork vfork execve execveat pipe pipe2"},
    ForbiddenAction{"use the network", "socket socketpair connect bind listen accept accept4"},
    ForbiddenAction{"send a signal", "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"},
    ForbiddenAction{
        "reach into another process",
        "ptrace process_vm_readv process_vm_writev pidfd_open prlimit64 kcmp setpriority"},
    ForbiddenAction{"write to a file", "open openat creat truncate ftruncate"},
    ForbiddenAction{
        "change files",
        "unlink unlinkat rename renameat renameat2 mkdir mkdirat rmdir link linkat symlink "
        "symlinkat chmod fchmod fchmodat chown fchown fchownat mknod mknodat utimensat"},
    ForbiddenAction{"make shared memory", "mmap memfd_create shmget"},
    ForbiddenAction{"set a timer", "timer_create timerfd_create"},
};

// The calls whose first argument is a path, and those whose second is.
constexpr std::array<std::string_view, 2> calls_with_a_path{
    "execve open creat truncate unlink rename mkdir rmdir link chmod chown lchown mknod chdir "
    "chroot utime utimes stat lstat setxattr getxattr",
    "execveat openat unlinkat renameat renameat2 mkdirat linkat symlink fchmodat fchownat mknodat "
    "utimensat inotify_add_watch"};

// ": 'PATH'", or nothing.
std::string path_of(const seccomp_notif& call, std::string_view name) {
  constexpr std::size_t longest_path = 300;
  for (std::size_t argument = 0; argument < calls_with_a_path.size(); ++argument) {
    if (std::ranges::count(split(calls_with_a_path.at(argument)), name) == 0) continue;
    const std::string path = path_in_memory(static_cast<pid_t>(call.pid), call.data.args[argument]);
    if (!path.empty()) return ": '" + printable(path.substr(0, longest_path)) + "'";
  }
  return {};
}

SeccompSupervisor::Call forbid(const seccomp_notif& call) {
  const std::unique_ptr<char, void (*)(void*)> known(
      seccomp_syscall_resolve_num_arch(call.data.arch, call.data.nr), std::free);
  const std::string name = known ? known.get() : std::to_string(call.data.nr);
  const auto* found =
      std::ranges::find_if(forbidden_actions, [&](const ForbiddenAction& candidate) {
        return std::ranges::count(split(candidate.calls), name) > 0;
      });
  return {SeccompSupervisor::Call::Forbidden,
          found == forbidden_actions.end()
              ? fmt::format("made a forbidden system call ({}){}", name, path_of(call, name))
              : fmt::format("tried to {}, which is forbidden ({}){}", found->action, name,
                            path_of(call, name))};
}

// Exactly what pthread_create asks for.
bool starts_a_thread(const seccomp_data& call) {
  return call.nr == SCMP_SYS(clone) &&
         call.args[0] ==
             (CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM |
              CLONE_SETTLS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID);
}

// The signal that the call sends to its own process, as abort does. SIGCONT would undo a stop, so
// it stays forbidden.
std::optional<int> signal_to_itself(const seccomp_data& call, pid_t process) {
  const bool to_thread = call.nr == SCMP_SYS(tgkill);
  if (!to_thread && call.nr != SCMP_SYS(kill)) return std::nullopt;
  const int signal = static_cast<int>(to_thread ? call.args[2] : call.args[1]);
  const bool allowed = signal >= 0 && signal < NSIG && signal != SIGCONT;
  return allowed && static_cast<pid_t>(call.args[0]) == process ? std::optional(signal)
                                                                : std::nullopt;
}

}  // namespace

SeccompSupervisor::SeccompSupervisor(const Child& host, int max_threads, ProcessUsage& usage)
    : listener_(host.listener()),
      usage_(&usage),
      pid_(host.pid()),
      max_threads_(max_threads),
      parking_(host.can_park()) {
  listener_.share_a_core(true);
}

SeccompSupervisor::Call SeccompSupervisor::take_call() {
  const auto call = listener_.receive();
  Call ruling = call ? rule_on(*call) : Call{};
  if (ruling.kind == Call::Forbidden) forbidden_ = call;
  return ruling;
}

SeccompSupervisor::Call SeccompSupervisor::rule_on(const seccomp_notif& call) {
  if (call.data.nr == SCMP_SYS(ioctl)) {
    if (parking_) {
      parked_in_ = call.id;
      return {Call::Parked};
    }
    listener_.respond(call.id, host::park_no_more);
    return {};
  }
  if (call.data.nr == SCMP_SYS(exit)) {
    ending_in_ = call.id;
    return {Call::ThreadEnding};
  }
  if (starts_a_thread(call.data)) return rule_on_thread(call);
  if (const auto signal = signal_to_itself(call.data, pid_)) {
    own_signals_.insert(*signal);
    usage_->note_own_signal(*signal);
    listener_.allow(call.id);
    return {};
  }
  if (call.data.nr != SCMP_SYS(sched_getaffinity)) return forbid(call);
  listener_.respond(call.id, 0, ENOSYS);  // the C library asks this of a thread by its number
  return {};
}

SeccompSupervisor::Call SeccompSupervisor::rule_on_thread(const seccomp_notif& call) {
  if (ProcessUsage(pid_).threads() >= max_threads_) {
    return {Call::Forbidden,
            fmt::format("tried to run more than its limit of {} threads", max_threads_)};
  }
  parking_ = false;
  listener_.share_a_core(false);
  listener_.allow(call.id);
  return {};
}

void SeccompSupervisor::hold() {
  if (!parked_in_) stopped_ = ::kill(pid_, SIGSTOP) == 0;
}

bool SeccompSupervisor::interrupt_forbidden_call(int signal) {
  const auto call = std::exchange(forbidden_, std::nullopt);
  if (!call) return false;
  ::tgkill(pid_, static_cast<pid_t>(call->pid), signal);
  listener_.respond(call->id, 0, EPERM);
  return true;
}

void SeccompSupervisor::release() {
  if (parked_in_) listener_.respond(*parked_in_, 0);
  parked_in_.reset();
  if (ending_in_) listener_.allow(*ending_in_);
  ending_in_.reset();
  if (std::exchange(stopped_, false)) ::kill(pid_, SIGCONT);
}

}  // namespace arbiter
