// What the kernel says of another process.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include <sys/types.h>

#include <arbiter/duration.hpp>

namespace arbiter {

class ProcessUsage {
 public:
  explicit ProcessUsage(pid_t pid) : pid_(pid) {}

  // Each of these is a total over all threads, since the process began. `alone` says that there is
  // known to be one thread, which saves listing them.
  Duration cpu();
  Duration waited_for_a_core(bool alone = false);

  // Whether some thread is running or waiting for a core. A wait is counted only once it is over.
  [[nodiscard]] bool is_runnable() const;

  // How often the first thread has given up its core of its own accord, and how often it has woken.
  struct Sleeps {
    std::int64_t begun = 0;
    std::int64_t ended = 0;
  };
  [[nodiscard]] std::optional<Sleeps> sleeps() const;

  // Leaves out those that are ending, which may have been joined already.
  [[nodiscard]] int threads() const;

 private:
  pid_t pid_;
  Duration cpu_{};
  Duration waited_{};
  std::map<pid_t, Duration> waited_by_thread_;
};

// The CPU time of a process group, with that of the children that its members have waited for.
Duration cpu_of_group(pid_t group);

}  // namespace arbiter
