#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::tournament {

// What a merge of the shards found.
struct MergeOutcome {
  v1::TournamentSummary summary;
  std::vector<int> missing_shards;

  // "shard 3", "shards 0, 3 of round 2".
  [[nodiscard]] std::string describe_missing() const;
};

// Plays the shards of one folder as Slurm jobs, through Slurm's own commands. The jobs' name
// follows from the folder, so a command that is run again finds the jobs that the last one left.
struct SlurmRun {
  std::filesystem::path folder;
  int cores = 1;  // for each job
  std::vector<std::string> sbatch_flags;
  std::vector<std::string> shard_flags;  // for `arbiter tournament shard`
  std::stop_token stop;                  // cancels the jobs, and throws Error::Cancelled
  std::function<MergeOutcome()> plan;
  std::function<MergeOutcome()> merge;
  std::function<void(const MergeOutcome&)> on_submit;
  std::function<void(int ended, int jobs)> on_wait;

  // Plans, and then submits, waits and merges until no shard is missing. Throws after three tries
  // in a row that add no game.
  void play() const;

 private:
  [[nodiscard]] std::string job_name() const;
  // Adds the flags by which squeue and scancel find them.
  [[nodiscard]] std::vector<std::string> for_our_jobs(std::vector<std::string> flags) const;
  void submit(const std::vector<int>& shards) const;
  void wait(int submitted) const;
};

}  // namespace arbiter::tournament
