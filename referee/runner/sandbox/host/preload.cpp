// Loaded into every confined program by LD_PRELOAD, so that ordinary code works in the sandbox. It
// also says where a program was when it crashed or ran out of time, and hands it the game's rules.
// It enforces nothing: a program that goes round it gains nothing.
//
// The functions get their names from `asm`, because the C library's headers declare them already.
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <tuple>

#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "sandbox/host/stack_dump.hpp"
#include "sandbox/host/watched_rules.hpp"
#include "sandbox/trace_protocol.hpp"

#pragma GCC visibility push(default)
pid_t patient_fork() asm("fork");
int patient_kill(pid_t target, int signal) asm("kill");
int patient_killpg(pid_t group, int signal) asm("killpg");
void patient_exit(int status) asm("_exit");
sem_t* open_semaphore(const char* name, int flags, ...) asm("sem_open");
int close_semaphore(sem_t* semaphore) asm("sem_close");
int unlink_semaphore(const char* name) asm("sem_unlink");
int open_shared_memory(const char* name, int flags, mode_t mode) asm("shm_open");
int unlink_shared_memory(const char* name) asm("shm_unlink");
int describe_file_system(const char* path, struct statvfs64* facts) asm("statvfs64");
long describe_system(int name) asm("sysconf");
const ArbiterRules* rules_for_a_search() asm("arbiter_rules");
#pragma GCC visibility pop

namespace {

template <typename Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

[[gnu::destructor]] void block_signals() {
  sigset_t all;
  sigfillset(&all);
  ::sigprocmask(SIG_BLOCK, &all, nullptr);
}

// A copy, since a program may change its environment.
std::array<char, 64>& trace_path() {
  static std::array<char, 64> path;
  return path;
}

void send_trace(std::string_view lines) {
  const int pipe = ::open(trace_path().data(), O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
  if (pipe < 0) return;
  std::ignore = ::write(pipe, lines.data(), lines.size());
  ::close(pipe);
}

std::string_view own_program() {
  static std::array<char, PATH_MAX> path;
  const ssize_t size = ::readlink("/proc/self/exe", path.data(), path.size());
  return {path.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

// A program cannot announce its crash, so it reads no more of its stack than takes a millisecond.
[[gnu::constructor]] void trace_faults() {
  constexpr std::size_t max_depth = 1000;
  const char* path = std::getenv(arbiter::trace_variable);
  if (path == nullptr) return;
  std::snprintf(trace_path().data(), trace_path().size(), "%s", path);
  arbiter::host::dump_stacks_on_signals({.send = send_trace,
                                         .max_depth = max_depth,
                                         .executable = own_program,
                                         .write_more = arbiter::host::write_search_under_way});
}

std::array<char, PATH_MAX> in_scratch(const char* kind, const char* name) {
  const char* scratch = std::getenv("TMPDIR");
  std::array<char, PATH_MAX> path{};
  std::snprintf(path.data(), path.size(), "%s/.%s.%s", scratch != nullptr ? scratch : ".", kind,
                name + std::strspn(name, "/"));
  return path;
}

}  // namespace

// A program that searches loads this library as the game's rules.
const ArbiterRules* rules_for_a_search() {
  const ArbiterRules* rules = arbiter::host::load_watched_rules();
  if (rules == nullptr) std::fprintf(stderr, "cannot load the game's rules: %s\n", ::dlerror());
  return rules;
}

// These calls wait for the referee. A signal can interrupt that wait, as a child's end does in a
// shell, and no program expects one of them to fail for that.

pid_t patient_fork() { return TEMP_FAILURE_RETRY(original<pid_t()>("fork")()); }

int patient_kill(pid_t target, int signal) {
  return static_cast<int>(TEMP_FAILURE_RETRY(::syscall(SYS_kill, target, signal)));
}

int patient_killpg(pid_t group, int signal) { return patient_kill(-group, signal); }

void patient_exit(int status) {
  while (true) ::syscall(SYS_exit_group, status);
}

// /dev/shm is shared by the whole machine, so what would be there goes in the scratch folder.
// Python's multiprocessing needs it.

sem_t* open_semaphore(const char* name, int flags, ...) {
  const int file = ::open(in_scratch("sem", name).data(),
                          (flags & (O_CREAT | O_EXCL)) | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return SEM_FAILED;
  const bool is_new = ::lseek(file, 0, SEEK_END) == 0;
  void* memory = is_new && ::ftruncate(file, sizeof(sem_t)) != 0
                     ? MAP_FAILED
                     : ::mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  ::close(file);
  if (memory == MAP_FAILED) return SEM_FAILED;
  auto* semaphore = static_cast<sem_t*>(memory);
  if (is_new && (flags & O_CREAT) != 0) {
    std::va_list rest;
    va_start(rest, flags);
    va_arg(rest, mode_t);
    ::sem_init(semaphore, 1, va_arg(rest, unsigned));
    va_end(rest);
  }
  return semaphore;
}

int close_semaphore(sem_t* semaphore) { return ::munmap(semaphore, sizeof(sem_t)); }

int unlink_semaphore(const char* name) { return ::unlink(in_scratch("sem", name).data()); }

int open_shared_memory(const char* name, int flags, mode_t mode) {
  return ::open(in_scratch("shm", name).data(), flags | O_CLOEXEC, mode);
}

int unlink_shared_memory(const char* name) { return ::unlink(in_scratch("shm", name).data()); }

// Python puts shared values in TMPDIR if /dev/shm has no room.
int describe_file_system(const char* path, struct statvfs64* facts) {
  if (std::strcmp(path, "/dev/shm") != 0) {
    return original<int(const char*, struct statvfs64*)>("statvfs64")(path, facts);
  }
  *facts = {};
  return 0;
}

// A JVM sizes its heap by the machine's memory, so it is told of its own limit instead.
long describe_system(int name) {
  const long value = __sysconf(name);
  rlimit limit{};
  if (name != _SC_PHYS_PAGES || ::getrlimit(RLIMIT_RSS, &limit) != 0) return value;
  const rlim_t pages = limit.rlim_cur / static_cast<rlim_t>(__sysconf(_SC_PAGESIZE));
  return pages < static_cast<rlim_t>(value) ? static_cast<long>(pages) : value;
}
