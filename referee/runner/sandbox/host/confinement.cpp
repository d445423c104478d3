#include "sandbox/host/confinement.hpp"

#include <array>
#include <fstream>
#include <string>

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/magic.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#include "files/descriptor.hpp"

namespace arbiter::host {
namespace {

constexpr std::uint64_t file_reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t reading = file_reading | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t moving = 1U << 13U;
constexpr std::uint64_t truncation = 1U << 14U;
constexpr std::uint64_t for_files = file_reading | LANDLOCK_ACCESS_FS_WRITE_FILE | truncation;

// A right that a ruleset does not name is allowed, and one that the kernel does not know is an
// error. The second version's right, to move a file between folders, is denied unless it is given.
std::uint64_t every_access() {
  constexpr std::uint64_t of_version_1 = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1;
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  return of_version_1 | (version >= 2 ? moving : 0) | (version >= 3 ? truncation : 0);
}

// A path that is empty or does not exist allows nothing.
void allow_beneath(const Descriptor& ruleset, const std::string& path, std::uint64_t access) {
  if (path.empty()) return;
  const Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
  struct stat status{};
  if (!place || ::fstat(place.get(), &status) != 0) return;
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? access : access & for_files,
                                        place.get()};
  if (::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    throw system_failure("Landlock cannot allow " + path);
  }
  // On 9p, as under WSL's /mnt/c, a rule holds only while something keeps its file open. This copy
  // is never closed, and lies above the numbers that a player is given or may use up.
  constexpr int first_spare_descriptor = max_program_descriptors;
  struct statfs system{};
  if (::fstatfs(place.get(), &system) == 0 && system.f_type == V9FS_MAGIC &&
      ::fcntl(place.get(), F_DUPFD, first_spare_descriptor) < 0) {
    throw system_failure("cannot keep " + path + " open");
  }
}

// Beyond the terabytes that a sanitizer has reserved. As with a tree, the referee watches what the
// process really holds, and these limits are for when the referee is suspended.
void limit_growth(std::uint64_t bytes) {
  std::array<std::uint64_t, 6> pages{};  // the first is of address space, and the last of data
  std::ifstream sizes("/proc/self/statm");
  for (std::uint64_t& count : pages) sizes >> count;
  if (!sizes) throw system_failure("cannot read /proc/self/statm");
  const auto page = static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
  limit_resource(RLIMIT_AS, pages.front() * page + bytes);
  limit_resource(RLIMIT_DATA, pages.back() * page + bytes);
}

}  // namespace

void drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> held{};
  if (::syscall(SYS_capget, &header, held.data()) != 0) throw system_failure("capget");
  const std::uint32_t kept = held[0].effective & CAP_TO_MASK(CAP_DAC_READ_SEARCH);
  held = {{{.effective = kept, .permitted = kept}}};
  if (::syscall(SYS_capset, &header, held.data()) != 0) throw system_failure("capset");
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) throw system_failure("no_new_privs");
}

void limit_resource(int resource, std::uint64_t limit) {
  const rlimit both{limit, limit};
  // EPERM means that the limit is lower already.
  if (::setrlimit(resource, &both) != 0 && errno != EPERM) throw system_failure("setrlimit");
}

void limit_memory_and_files(const SandboxPolicy& policy) {
  constexpr std::uint64_t stacks_mb = 2048;
  if (policy.is_tree()) {
    // The referee watches what a tree really holds, since a JVM reserves far more than it uses.
    // The first limit, with room for the threads' stacks, is for when the referee is suspended.
    // The kernel ignores the second, which host/preload.cpp reports as the machine's memory.
    limit_resource(RLIMIT_DATA, (2 * policy.memory_mb + stacks_mb) << 20U);
    limit_resource(RLIMIT_RSS, policy.memory_mb << 20U);
  } else if (policy.sanitized) {
    limit_growth((2 * policy.memory_mb + stacks_mb) << 20U);
  } else {
    limit_resource(RLIMIT_AS, policy.memory_mb << 20U);
  }
  limit_resource(RLIMIT_FSIZE, policy.file_mb << 20U);
  const landlock_ruleset_attr handled{every_access()};
  const Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!ruleset) throw system_failure("Landlock");
  for (const std::string& path : policy.readable) allow_beneath(ruleset, path, reading);
  if (policy.own_files.empty()) allow_beneath(ruleset, policy.own_folder, reading);
  for (const std::string& part : policy.own_files) {
    allow_beneath(ruleset, policy.own_folder + '/' + part, reading);
  }
  if (policy.may_write()) {
    allow_beneath(ruleset, policy.scratch_folder, handled.handled_access_fs);
    allow_beneath(ruleset, "/dev/null", handled.handled_access_fs);
  }
  if (::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) != 0) {
    throw system_failure("Landlock");
  }
}

}  // namespace arbiter::host
