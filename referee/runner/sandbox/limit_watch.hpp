#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sandbox/launcher.hpp"
#include "sandbox/process_usage.hpp"
#include "time/clock.hpp"

namespace arbiter {

// The limits that the kernel cannot enforce without cgroups: on the memory of a tree of processes,
// and on the size of a scratch folder. They are measured at intervals while the process runs.
class LimitWatch {
 public:
  static constexpr Duration interval = std::chrono::milliseconds(20);

  LimitWatch(const Child& child, const SandboxPolicy& policy);

  // Time between `pause` and `resume` does not bring the next check nearer.
  void resume() { due_ = now() + left_; }
  void pause() { left_ = due_ - now(); }
  [[nodiscard]] Instant due() const { return due_; }

  // What is over its limit, if anything: "used over its limit of 1024 MB of memory".
  std::optional<std::string> check(ProcessUsage& usage);

  // Call it before a process that may write is blamed for a crash.
  void throw_if_disk_is_full() const;

 private:
  std::optional<std::string> check_scratch(ProcessUsage& usage) const;

  std::string scratch_;
  std::uint64_t scratch_mb_;  // each is 0 if it is not watched
  std::uint64_t memory_mb_;
  Instant due_;
  Duration left_ = interval;
  Duration until_scratch_check_ = interval;
  bool was_over_memory_ = false;
};

}  // namespace arbiter
