#include "system/resources.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include "files/descriptor.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

// A file that is missing, or that says "max" or -1, sets no limit.
void apply_group_limits(Resources& resources, const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  if (quota > 0 && period > 0) {
    resources.cores =
        static_cast<int>(std::clamp<std::int64_t>(quota / period, 1, resources.cores));
  }
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(group / file) >> bytes) {
      resources.memory_mb = std::min(resources.memory_mb, bytes >> 20U);
    }
  }
}

Resources machine_resources() {
  cpu_set_t cores;
  const auto bytes = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE);
  return {.cores = ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1,
          .memory_mb = static_cast<std::uint64_t>(bytes) >> 20U};
}

// A game holds up to six descriptors for each player and one of its own, and a few more for a
// moment.
constexpr std::int64_t descriptors_per_job = 14;

// Those that are open now, and a few for the database, outputs and connections.
std::int64_t descriptors_taken() {
  constexpr std::int64_t reserve = 8;
  std::error_code failure;
  const fs::directory_iterator open("/proc/self/fd", failure);
  if (failure) throw system_failure("cannot count the open files", failure.value());
  return std::distance(open, {}) + reserve;
}

std::int64_t jobs_with_descriptors() {
  return (static_cast<std::int64_t>(descriptor_limit()) - descriptors_taken()) /
         descriptors_per_job;
}

}  // namespace

int Resources::jobs_that_fit(std::uint64_t memory_mb_each) const {
  constexpr std::uint64_t referee_mb = 256;
  const std::uint64_t spare_mb = memory_mb - std::min(memory_mb, referee_mb);
  const std::uint64_t jobs = spare_mb / std::max<std::uint64_t>(memory_mb_each, 1);
  return static_cast<int>(std::clamp<std::uint64_t>(jobs, 1, static_cast<std::uint64_t>(cores)));
}

// Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2. A container may see its
// own group at the top of the mount and not at PATH, so the top is read as well.
Resources within_cgroup_limits(Resources machine, const fs::path& root) {
  std::ifstream lines(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (getline(lines, number, ':') && getline(lines, controllers, ':') && getline(lines, path)) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    apply_group_limits(machine, group);
    for (const fs::path& name : fs::path(path).relative_path()) {
      apply_group_limits(machine, group /= name);
    }
  }
  return machine;
}

const Resources& available_resources() {
  static const Resources resources = within_cgroup_limits(machine_resources());
  return resources;
}

int default_jobs(std::uint64_t player_memory_mb) {
  const int jobs = available_resources().jobs_that_fit(2 * player_memory_mb);
  return static_cast<int>(std::clamp<std::int64_t>(jobs_with_descriptors(), 1, jobs));
}

void require_descriptors_for(int jobs) {
  const std::int64_t possible = jobs_with_descriptors();
  if (jobs <= possible) return;
  throw Error(
      Error::Failed,
      fmt::format("the limit on open files (ulimit -n) is {}, too low for {}; raise it to {}{}",
                  descriptor_limit(),
                  possible > 0 ? fmt::format("{} games at once", jobs) : "any game",
                  descriptors_taken() + jobs * descriptors_per_job,
                  possible > 0 ? fmt::format(", or pass --jobs {}", possible) : ""));
}

std::int64_t private_memory_mb(int pid) {
  std::int64_t size = 0;
  std::int64_t resident = 0;
  std::int64_t shared = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> resident >> shared;
  return (resident - shared) * ::sysconf(_SC_PAGESIZE) / (1 << 20);
}

}  // namespace arbiter
