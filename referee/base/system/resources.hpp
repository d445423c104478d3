// How much of the machine this process may really use. A container, a batch job or a service
// usually gets less than the machine has, by its CPU affinity or by its control group (cgroup).
#pragma once

#include <cstdint>
#include <filesystem>

namespace arbiter {

struct Resources {
  int cores = 1;
  std::uint64_t memory_mb = 0;

  // How many jobs fit at once, if each keeps one core busy and may take `memory_mb_each`. Some
  // memory is left for the referee itself. The answer is at least 1.
  [[nodiscard]] int jobs_that_fit(std::uint64_t memory_mb_each) const;
};

// `machine`, lowered to the tightest limits of this process's cgroups (version 1 or 2) and of the
// groups above them. `root` holds the folders proc and sys.
Resources within_cgroup_limits(Resources machine, const std::filesystem::path& root = "/");

// What this process may use, as it was at the first call.
const Resources& available_resources();

inline int core_count() { return available_resources().cores; }

// The default for --jobs: how many games fit at once in the cores, in the limit on open files, and
// in the memory if each has two players at their limit.
int default_jobs(std::uint64_t player_memory_mb);

// Throws unless this process may still open the files that so many games at once need. The error
// names the limit, and the --jobs that would work.
void require_descriptors_for(int jobs);

// The memory that a process holds and shares with no file. 0 if there is no such process.
std::int64_t private_memory_mb(int pid);

}  // namespace arbiter
