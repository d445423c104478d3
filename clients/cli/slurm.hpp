#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace arbiter::cli {

// The jobs of one tournament folder, through Slurm's own commands. They are known by a name that
// follows from the folder, so a command that is run again finds those that the last one left.
class SlurmJobs {
 public:
  SlurmJobs(std::filesystem::path folder, std::vector<std::string> sbatch_flags,
            std::vector<std::string> shard_flags);

  // As one job array.
  void submit(std::span<const int> shards) const;

  // Until none is queued or running, telling `on_waiting` how many are. A stop cancels them, and
  // throws Error::Cancelled.
  void wait(const std::stop_token& stop, const std::function<void(int)>& on_waiting) const;

  [[nodiscard]] std::filesystem::path logs() const { return folder_ / "logs"; }

 private:
  std::filesystem::path folder_;
  std::string name_;
  std::vector<std::string> sbatch_flags_;
  std::vector<std::string> shard_flags_;
};

}  // namespace arbiter::cli
