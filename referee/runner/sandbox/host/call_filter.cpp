#include "sandbox/host/call_filter.hpp"

#include <initializer_list>
#include <memory>
#include <string>

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <arbiter/text.hpp>

#include "sandbox/host/protocol.hpp"

namespace arbiter::host {
namespace {

// None of these reaches outside the process, but through the descriptors that it already has.
constexpr std::string_view harmless_calls =
    "brk mprotect mremap munmap madvise "
    "read readv pread64 write writev sendto recvfrom lseek close dup dup2 dup3 getdents64 "
    "fstat newfstatat statx access faccessat faccessat2 getcwd "
    "futex set_robust_list rseq sched_yield getcpu restart_syscall "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack alarm setitimer "
    "clock_gettime clock_getres gettimeofday time times getrusage "
    "nanosleep clock_nanosleep pause poll ppoll select pselect6 "
    "getpid getppid gettid getuid geteuid getgid getegid getrandom uname sysinfo";

// Libraries try these and do without. After clone3, whose flags a filter cannot see, they use
// clone.
constexpr std::string_view absent_calls =
    "clone3 openat2 statfs fstatfs fadvise64 membarrier mlock mbind "
    "get_mempolicy sched_setaffinity";

// Landlock keeps these inside the scratch folder. It does not cover chmod, or truncate at first.
constexpr std::string_view writing_calls =
    "creat pwrite64 ftruncate fsync fdatasync umask mkdir mkdirat rmdir unlink unlinkat "
    "rename renameat renameat2";

constexpr std::string_view process_calls =
    "execve wait4 waitid pipe pipe2 close_range chdir fchdir arch_prctl "
    "set_tid_address readlink readlinkat";

// What interpreters, virtual machines and build tools need besides. There are no POSIX timers
// among them, since one could send the SIGCONT that undoes a stop.
constexpr std::string_view runtime_calls =
    "execveat stat lstat statfs fstatfs getdents preadv pwritev sendfile copy_file_range flock "
    "link linkat symlink symlinkat mknod mknodat fadvise64 msync mincore membarrier "
    "epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 signalfd4 "
    "timerfd_create timerfd_settime timerfd_gettime getitimer rt_sigpending rt_sigtimedwait "
    "sendmsg recvmsg shutdown getsockname getpeername getsockopt "
    "getpgrp getsid getgroups getresuid getresgid getrlimit getpriority "
    "setuid setgid setreuid setregid setresuid setresgid sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_min sched_get_priority_max";

// These succeed and do nothing.
constexpr std::string_view ignored_calls =
    "setpriority sched_setaffinity utime utimes utimensat chown fchown lchown "
    "fchownat";

constexpr std::string_view attribute_calls =
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr";

class FilterRules {
 public:
  explicit FilterRules(std::uint32_t otherwise)
      : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw Error(Error::Failed, "seccomp cannot notify a supervisor");
    constexpr int binary_tree = 2;
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, binary_tree));
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  }

  // Names that this architecture lacks are left out.
  void add(std::uint32_t action, std::string_view names,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const std::string_view name : split(names)) {
      const int call = seccomp_syscall_resolve_name(std::string(name).c_str());
      if (call < 0) continue;
      check(seccomp_rule_add_array(context_.get(), action, call,
                                   static_cast<unsigned>(conditions.size()), conditions.begin()));
    }
  }

  [[nodiscard]] std::vector<sock_filter> compile() const {
    const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
    if (!file) throw system_failure("memfd_create");
    check(seccomp_export_bpf(context_.get(), file.get()));
    const auto size = static_cast<std::size_t>(::lseek(file.get(), 0, SEEK_CUR));
    std::vector<sock_filter> program(size / sizeof(sock_filter));
    if (::pread(file.get(), program.data(), size, 0) < 0) throw system_failure("seccomp");
    return program;
  }

 private:
  static void check(int result) {
    if (result < 0) throw system_failure("seccomp", -result);
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

scmp_arg_cmp argument_is(unsigned index, std::uint64_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp flags_are(unsigned index, std::uint64_t mask, std::uint64_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

// Landlock decides which files may be opened. Its first versions would let O_TRUNC through on a
// file that is opened only for reading.
void add_open_rules(FilterRules& rules, std::string_view name, unsigned flags, bool may_write) {
  rules.add(SCMP_ACT_ALLOW, name, {flags_are(flags, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY)});
  if (!may_write) return;
  for (const std::uint64_t mode : {O_WRONLY, O_RDWR}) {
    rules.add(SCMP_ACT_ALLOW, name, {flags_are(flags, O_ACCMODE, mode)});
  }
}

// A process may change its own limits, except that on CPU time. The kernel enforces that one with
// SIGKILL, which would pass for a kill from outside and void the game.
void add_limit_rules(FilterRules& rules) {
  const scmp_arg_cmp cpu = argument_is(1, RLIMIT_CPU);
  rules.add(SCMP_ACT_ALLOW, "prlimit64", {argument_is(0, 0), cpu, argument_is(2, 0)});
  rules.add(SCMP_ACT_ERRNO(EINVAL), "prlimit64", {argument_is(0, 0), cpu, {2, SCMP_CMP_NE, 0, 0}});
  for (std::uint64_t limit = 0; limit < RLIMIT_NLIMITS; ++limit) {
    if (limit == RLIMIT_CPU) continue;
    rules.add(SCMP_ACT_ALLOW, "prlimit64", {argument_is(0, 0), argument_is(1, limit)});
  }
}

// A child's end may raise no signal but SIGCHLD, since a SIGCONT would undo a stop.
void add_process_rules(FilterRules& rules, std::uint32_t action) {
  constexpr std::uint64_t escaping = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                     CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  rules.add(SCMP_ACT_ALLOW, process_calls);
  rules.add(action, "fork vfork exit exit_group");
  for (const std::uint64_t signal : {0, SIGCHLD}) {
    rules.add(action, "clone", {flags_are(0, escaping | CSIGNAL, signal)});
  }
}

// For a plugin's host or the compiler.
void add_single_rules(FilterRules& rules, const SandboxPolicy& policy) {
  rules.add(SCMP_ACT_ERRNO(ENOSYS), absent_calls);
  rules.add(SCMP_ACT_ALLOW, "sched_getaffinity", {argument_is(0, 0)});
  rules.add(SCMP_ACT_ALLOW, "fcntl", {{1, SCMP_CMP_LE, F_SETFL, 0}});
  rules.add(SCMP_ACT_ERRNO(ENOTTY), "ioctl", {{1, SCMP_CMP_NE, park_request, 0}});
  if (policy.may_start_processes) return add_process_rules(rules, SCMP_ACT_ALLOW);
  rules.add(SCMP_ACT_ALLOW, "exit_group");
  rules.add(SCMP_ACT_ALLOW, "sendmsg", {argument_is(0, passing_descriptor)});
  rules.add(SCMP_ACT_ERRNO(ENOSYS), "readlink readlinkat");
}

// For any runtime, and all that it starts. TreeSupervisor rules on the calls that it is told of.
void add_tree_rules(FilterRules& rules) {
  add_process_rules(rules, SCMP_ACT_NOTIFY);
  rules.add(SCMP_ACT_NOTIFY, "kill tkill tgkill setsid setpgid getpgid chmod fchmod fchmodat");
  rules.add(SCMP_ACT_ALLOW, runtime_calls);
  rules.add(SCMP_ACT_ERRNO(0), ignored_calls);
  rules.add(SCMP_ACT_ERRNO(EPERM), "socket bind connect ptrace truncate");
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), attribute_calls);

  constexpr std::uint64_t shared = MAP_SHARED | MAP_ANONYMOUS;
  constexpr std::uint64_t small = 16384;  // so that as many as a process can map are not too much
  rules.add(SCMP_ACT_ALLOW, "mmap", {flags_are(3, shared, shared), {1, SCMP_CMP_LE, small, 0}});
  rules.add(SCMP_ACT_NOTIFY, "mmap", {flags_are(3, shared, shared), {1, SCMP_CMP_GT, small, 0}});
  // A datagram socket could send to any socket that has a path.
  constexpr std::uint64_t type_bits = 0xf;
  for (const std::uint64_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.add(SCMP_ACT_ALLOW, "socketpair",
              {argument_is(0, AF_UNIX), flags_are(1, type_bits, type)});
  }
  for (const std::uint64_t request : {FIOCLEX, FIONCLEX, FIONBIO, FIONREAD, TCGETS, TIOCGWINSZ}) {
    rules.add(SCMP_ACT_ALLOW, "ioctl", {argument_is(1, request)});
  }
  for (const std::uint64_t command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL,
                                      F_GETLK, F_SETLK, F_SETLKW, F_GETPIPE_SZ}) {
    rules.add(SCMP_ACT_ALLOW, "fcntl", {argument_is(1, command)});
  }
  rules.add(SCMP_ACT_ALLOW, "prctl", {argument_is(0, PR_GET_NAME)});
  rules.add(SCMP_ACT_ERRNO(0), "prctl", {argument_is(0, PR_SET_PDEATHSIG)});
}

std::uint32_t default_action(const SandboxPolicy& policy) {
  if (policy.is_tree()) return SCMP_ACT_ERRNO(ENOSYS);  // on which libraries fall back
  return policy.is_supervised() ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM);
}

}  // namespace

CallFilter::CallFilter(const SandboxPolicy& policy) : supervised_(policy.is_supervised()) {
  FilterRules rules(default_action(policy));
  rules.add(SCMP_ACT_ALLOW, harmless_calls);
  // Memory that is both shared and anonymous stays taken once unmapped, beyond any limit.
  for (const std::uint64_t flag : {MAP_SHARED, MAP_ANONYMOUS}) {
    rules.add(SCMP_ACT_ALLOW, "mmap", {flags_are(3, flag, 0)});
  }
  add_open_rules(rules, "open", 1, policy.may_write());
  add_open_rules(rules, "openat", 2, policy.may_write());
  add_limit_rules(rules);
  rules.add(SCMP_ACT_ALLOW, "prctl", {argument_is(0, PR_SET_NAME)});
  if (policy.may_write()) {
    rules.add(SCMP_ACT_ALLOW, writing_calls);
    // It could take the whole disk at once, past the limit on a file's size.
    rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  }
  if (policy.is_tree()) {
    add_tree_rules(rules);
  } else {
    add_single_rules(rules, policy);
  }
  program_ = rules.compile();
}

CallFilter::Installed CallFilter::install() {
  const sock_fprog program{static_cast<unsigned short>(program_.size()), program_.data()};
  if (!supervised_) {
    if (::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0) return {};
    throw system_failure("seccomp");
  }
  const auto install_with = [&](unsigned long flags) {
    return Descriptor(static_cast<int>(::syscall(
        SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | flags, &program)));
  };
  if (Descriptor listener = install_with(SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)) {
    return {std::move(listener), true};
  }
  if (Descriptor listener = install_with(0)) return {std::move(listener), false};
  if (errno == EBUSY) throw Error(Error::Refused, std::string(listener_is_taken));
  throw system_failure("seccomp");
}

}  // namespace arbiter::host
