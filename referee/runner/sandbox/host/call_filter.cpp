#include "sandbox/host/call_filter.hpp"

#include <initializer_list>
#include <memory>
#include <string>

#include <fcntl.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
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
    "futex set_robust_list rseq sched_yield getcpu exit_group restart_syscall "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack alarm setitimer "
    "clock_gettime clock_getres gettimeofday time times getrusage "
    "nanosleep clock_nanosleep pause poll ppoll select pselect6 "
    "getpid getppid gettid getuid geteuid getgid getegid getrandom uname sysinfo";

// Libraries try these and do without. After clone3, whose flags a filter cannot see, they use
// clone.
constexpr std::string_view absent_calls =
    "clone3 openat2 readlink readlinkat statfs fstatfs fadvise64 membarrier mlock mbind "
    "get_mempolicy sched_setaffinity";

class Rulebook {
 public:
  Rulebook() : context_(seccomp_init(SCMP_ACT_NOTIFY), seccomp_release) {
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

// Landlock decides what may be read. Its first versions would let O_TRUNC through.
void add_open_rules(Rulebook& rules, std::string_view name, unsigned flags) {
  constexpr std::uint64_t changing = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
  rules.add(SCMP_ACT_ALLOW, name, {{flags, SCMP_CMP_MASKED_EQ, changing, 0}});
}

}  // namespace

CallFilter::CallFilter() {
  Rulebook rules;
  rules.add(SCMP_ACT_ALLOW, harmless_calls);
  rules.add(SCMP_ACT_ERRNO(ENOSYS), absent_calls);
  // Memory that is both shared and anonymous stays taken once unmapped, beyond any limit.
  for (const std::uint64_t flag : {MAP_SHARED, MAP_ANONYMOUS}) {
    rules.add(SCMP_ACT_ALLOW, "mmap", {{3, SCMP_CMP_MASKED_EQ, flag, 0}});
  }
  add_open_rules(rules, "open", 1);
  add_open_rules(rules, "openat", 2);
  rules.add(SCMP_ACT_ALLOW, "prlimit64 sched_getaffinity", {argument_is(0, 0)});
  rules.add(SCMP_ACT_ALLOW, "prctl", {argument_is(0, PR_SET_NAME)});
  rules.add(SCMP_ACT_ALLOW, "fcntl", {{1, SCMP_CMP_LE, F_SETFL, 0}});
  rules.add(SCMP_ACT_ALLOW, "sendmsg", {argument_is(0, passing_descriptor)});
  rules.add(SCMP_ACT_ERRNO(ENOTTY), "ioctl", {{1, SCMP_CMP_NE, park_request, 0}});
  program_ = rules.compile();
}

CallFilter::Installed CallFilter::install() {
  const sock_fprog program{static_cast<unsigned short>(program_.size()), program_.data()};
  const auto install_with = [&](unsigned long flags) {
    return Descriptor(static_cast<int>(::syscall(
        SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | flags, &program)));
  };
  if (Descriptor listener = install_with(SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)) {
    return {std::move(listener), true};
  }
  if (Descriptor listener = install_with(0)) return {std::move(listener), false};
  throw system_failure("seccomp");
}

}  // namespace arbiter::host
