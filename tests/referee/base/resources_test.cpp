#include "system/resources.hpp"

#include <map>
#include <string>

#include <gtest/gtest.h>

#include "files/files.hpp"
#include "files/scratch_folder.hpp"

namespace arbiter {
namespace {

// What a process may use of 64 cores and 64 GB, if the kernel shows it these files.
Resources seen_with(const std::string& groups, std::map<std::string, std::string> files) {
  const ScratchFolder root;
  files["../../../proc/self/cgroup"] = groups;
  for (const auto& [name, content] : files) {
    const auto path = (root.path() / "sys/fs/cgroup" / name).lexically_normal();
    create_directories(path.parent_path());
    replace_file(path, content + "\n");
  }
  return within_cgroup_limits({.cores = 64, .memory_mb = 65536}, root.path());
}

TEST(Resources, TheTightestLimitUpTheHierarchyHolds) {
  const Resources found = seen_with("0::/slurm/job/step", {{"slurm/cpu.max", "800000 100000"},
                                                           {"slurm/job/cpu.max", "350000 100000"},
                                                           {"slurm/job/step/cpu.max", "max 100000"},
                                                           {"slurm/memory.max", "4294967296"},
                                                           {"slurm/job/memory.max", "8589934592"},
                                                           {"slurm/job/step/memory.max", "max"},
                                                           {"other/memory.max", "1048576"}});
  EXPECT_EQ(found.cores, 3);
  EXPECT_EQ(found.memory_mb, 4096U);
}

TEST(Resources, AVersionOneContainerFindsItsLimitsAtTheTopOfTheMount) {
  const Resources found = seen_with("4:memory:/docker/1f\n1:cpu,cpuacct:/docker/1f",
                                    {{"cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                                     {"cpu,cpuacct/cpu.cfs_period_us", "100000"},
                                     {"memory/memory.limit_in_bytes", "536870912"}});
  EXPECT_EQ(found.cores, 1);
  EXPECT_EQ(found.memory_mb, 512U);
}

TEST(Resources, GroupsWithoutLimitsLeaveTheWholeMachine) {
  const Resources found = seen_with("4:memory:/\n1:cpu:/\n0::/",
                                    {{"cpu/cpu.cfs_quota_us", "-1"},
                                     {"cpu/cpu.cfs_period_us", "100000"},
                                     {"memory/memory.limit_in_bytes", "9223372036854771712"}});
  EXPECT_EQ(found.cores, 64);
  EXPECT_EQ(found.memory_mb, 65536U);
}

TEST(Resources, JobsFitTheCoresAndTheMemoryAndOneAlwaysRuns) {
  EXPECT_EQ((Resources{8, 65536}).jobs_that_fit(2048), 8);
  EXPECT_EQ((Resources{8, 8192}).jobs_that_fit(2048), 3);
  EXPECT_EQ((Resources{8, 100}).jobs_that_fit(2048), 1);
}

}  // namespace
}  // namespace arbiter
