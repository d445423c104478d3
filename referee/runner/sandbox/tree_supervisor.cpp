#include "sandbox/tree_supervisor.hpp"

#include <array>
#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/stat.h>

#include "sandbox/waiter.hpp"

namespace arbiter {
namespace {

// Those that have ended count until their parent has waited for them.
constexpr std::size_t max_processes = 2048;

}  // namespace

TreeSupervisor::TreeSupervisor(const Child& child, const SandboxPolicy& policy, ProcessUsage& usage)
    : child_(&child),
      usage_(&usage),
      listener_(child.listener()),
      max_threads_(policy.max_threads),
      shared_bytes_left_(policy.memory_mb << 20U) {
  if (!policy.is_tree()) usage.expect_unannounced_children();
}

TreeSupervisor::Call TreeSupervisor::take_call() {
  const auto call = listener_.receive();
  if (!call) return {};
  const auto caller = process_of(static_cast<pid_t>(call->pid));
  usage_->add(caller);
  switch (call->data.nr) {
    case SCMP_SYS(clone):
    case SCMP_SYS(fork):
    case SCMP_SYS(vfork):
      return rule_on_start(*call);
    case SCMP_SYS(kill):
    case SCMP_SYS(tkill):
    case SCMP_SYS(tgkill):
      return rule_on_signal(*call);
    case SCMP_SYS(setsid):
    case SCMP_SYS(setpgid):
    case SCMP_SYS(getpgid):
      rule_on_group(*call);
      return {};
    case SCMP_SYS(mmap):
      rule_on_shared_memory(*call);
      return {};
    case SCMP_SYS(exit_group):
      if (caller != child_->pid()) ended_by_itself_.insert(caller);
      [[fallthrough]];
    case SCMP_SYS(exit):
      usage_->update();
      listener_.allow(call->id);
      return {.ends_a_thread = true};
    default:
      const int error = change_mode(*call);
      listener_.respond(call->id, 0, error);
      return {};
  }
}

TreeSupervisor::Call TreeSupervisor::rule_on_start(const seccomp_notif& call) {
  // They are counted only when so many have been started that the limit may have been reached.
  if (threads_at_most_ >= max_threads_) {
    usage_->find_children();
    threads_at_most_ = usage_->threads();
    if (threads_at_most_ >= max_threads_ || usage_->processes().size() >= max_processes) {
      listener_.respond(call.id, 0, EAGAIN);
      return {.excess = fmt::format("tried to run more than its limit of {} processes and threads",
                                    max_threads_)};
    }
  }
  ++threads_at_most_;
  if (call.data.nr != SCMP_SYS(clone) || (call.data.args[0] & CLONE_THREAD) == 0) {
    ++children_started_;
    usage_->expect_child();
  }
  listener_.allow(call.id);
  return {};
}

TreeSupervisor::Call TreeSupervisor::rule_on_signal(const seccomp_notif& call) {
  const auto named = static_cast<pid_t>(call.data.args[0]);
  const auto signal = static_cast<int>(call.data.args[call.data.nr == SCMP_SYS(tgkill) ? 2 : 1]);
  const std::vector<pid_t> targets = targets_of(named, process_of(static_cast<pid_t>(call.pid)));
  if (targets.empty()) {
    listener_.respond(call.id, 0, named > 0 && ::getpgid(named) >= 0 ? EPERM : ESRCH);
    return {};
  }
  usage_->note_own_signal(signal);
  const bool may_end = signal == SIGKILL || signal == SIGTERM;
  for (const pid_t target : targets) {
    usage_->add(target);
    if (target == child_->pid() && signal >= 0 && signal < NSIG) signals_to_first_.insert(signal);
    if (target != child_->pid() && may_end) ended_by_itself_.insert(target);
  }
  if (may_end) usage_->update();
  // A SIGCONT that was only allowed could be sent after we have stopped the tree.
  if (named > 0 && signal != SIGCONT) {
    listener_.allow(call.id);
  } else {
    listener_.respond(call.id, 0);
    for (const pid_t target : targets) ::kill(target, signal);
  }
  return {.ends_a_thread = may_end};
}

// Those of the tree that the first argument of `kill` names.
std::vector<pid_t> TreeSupervisor::targets_of(pid_t named, pid_t caller) {
  if (named > 0) {
    const pid_t process = process_of(named);
    if (process == 0 || ::getpgid(process) != child_->pid()) return {};
    return {process};
  }
  const pid_t wanted = named == 0 ? -apparent_group(caller) : named;
  usage_->find_children();
  std::vector<pid_t> targets = usage_->processes();
  std::erase_if(targets, [&](pid_t process) { return -apparent_group(process) != wanted; });
  return targets;
}

// A process that asks for a group of its own does not get one, since it would leave the tree. But
// it and its descendants can be signalled as if it had, as `timeout` expects.
void TreeSupervisor::rule_on_group(const seccomp_notif& call) {
  const auto named = call.data.nr == SCMP_SYS(setsid) ? 0 : static_cast<pid_t>(call.data.args[0]);
  const pid_t process = named == 0 ? static_cast<pid_t>(call.pid) : named;
  if (::getpgid(process) != child_->pid()) return listener_.respond(call.id, 0, ESRCH);
  if (call.data.nr == SCMP_SYS(getpgid)) return listener_.respond(call.id, apparent_group(process));
  apparent_leaders_.insert(process);
  listener_.respond(call.id, call.data.nr == SCMP_SYS(setsid) ? process : 0);
}

pid_t TreeSupervisor::apparent_group(pid_t process) const {
  for (; process > 0 && ::getpgid(process) == child_->pid(); process = parent_of(process)) {
    if (apparent_leaders_.contains(process)) return process;
  }
  return child_->pid();
}

// Shared memory stays taken while any of it is mapped, though no process may show it as resident.
void TreeSupervisor::rule_on_shared_memory(const seccomp_notif& call) {
  const std::uint64_t bytes = call.data.args[1];
  if (bytes > shared_bytes_left_) return listener_.respond(call.id, 0, ENOMEM);
  shared_bytes_left_ -= bytes;
  listener_.allow(call.id);
}

// Landlock has no rule for chmod, which a linker needs. So we find the file, and change it
// ourselves if it is in the scratch folder. Returns the call's errno.
int TreeSupervisor::change_mode(const seccomp_notif& call) const {
  namespace fs = std::filesystem;
  const auto thread = static_cast<pid_t>(call.pid);
  const auto& arguments = call.data.args;
  const bool by_path = call.data.nr == SCMP_SYS(chmod);
  const bool by_both = call.data.nr == SCMP_SYS(fchmodat);
  const int start = by_path ? AT_FDCWD : static_cast<int>(arguments[0]);
  fs::path path = start == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread)
                                    : fmt::format("/proc/{}/fd/{}", thread, start);
  if (by_path || by_both) path /= path_in_memory(thread, arguments[by_path ? 0 : 1]);
  const Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!file) return errno;

  const std::string opened = fmt::format("/proc/self/fd/{}", file.get());
  std::error_code failure;
  const fs::path scratch = fs::canonical(child_->scratch_folder(), failure);
  if (failure || !fs::read_symlink(opened, failure).native().starts_with(scratch.native() + '/')) {
    return EPERM;
  }
  const auto mode = static_cast<mode_t>(arguments[by_both ? 2 : 1] & ACCESSPERMS);
  const mode_t kept = fs::is_directory(opened, failure) ? S_IRWXU : S_IRUSR;
  return ::chmod(opened.c_str(), mode | kept) == 0 ? 0 : errno;
}

host::Status TreeSupervisor::await_end() {
  const Descriptor ending = child_->watch_for_end();
  std::array watched{pollfd{ending.get(), POLLIN, 0}, pollfd{child_->listener().get(), POLLIN, 0}};
  const Instant deadline = now() + Child::time_to_end;
  while (PlainWaiter().wait(watched, deadline) && watched[0].revents == 0 &&
         (watched[1].revents & POLLIN) != 0 && !take_call().excess && now() < deadline) {
  }
  return child_->status();
}

bool TreeSupervisor::was_killed_from_outside(const host::Status& status) const {
  if (reports_a_kill(status)) {
    return !child_->listener() || children_started_ > ended_by_itself_.size();
  }
  return arbiter::was_killed_from_outside(status) && !signals_to_first_.contains(status.value);
}

bool reports_a_kill(const host::Status& status) {
  return status.code == CLD_EXITED &&
         (status.value == 128 + SIGKILL || status.value == 128 + SIGTERM);
}

}  // namespace arbiter
