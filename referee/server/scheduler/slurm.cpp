#include "scheduler/slurm.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "log/log.hpp"
#include "system/commands.hpp"
#include "text/shell.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter::tournament {
namespace {

using namespace std::chrono_literals;

// Returns what the command prints. Throws Error::NotFound if it is not installed.
std::string run_slurm_command(const std::string& name, const std::vector<std::string>& arguments) {
  const std::string program = find_command(name);
  if (program.empty()) {
    throw Error(Error::NotFound, "--slurm needs Slurm's " + name + ", which is not on the PATH");
  }
  log_debug("running {} {}", name, shell_command(arguments));
  // These are a user's filters, such as SQUEUE_PARTITION, and would hide our jobs.
  const CommandRun run = run_command(program, arguments, [](std::string_view variable) {
    return variable.starts_with("SQUEUE_") || variable.starts_with("SCANCEL_");
  });
  if (run.succeeded) return run.output;
  throw Error(Error::Unavailable, name + " failed: " + printable(trim(run.output), "\n"));
}

// The clusters to which sbatch will send the jobs. Empty for the usual one.
std::string clusters_of(const std::vector<std::string>& sbatch_flags) {
  const char* variable = std::getenv("SBATCH_CLUSTERS");
  std::string clusters = variable != nullptr ? variable : "";
  for (auto flag = sbatch_flags.begin(); flag != sbatch_flags.end(); ++flag) {
    const std::string name = flag->substr(0, flag->find('='));
    const bool has_next = flag + 1 != sbatch_flags.end();
    if (name == "--clusters" || name == "--cluster") {
      clusters = name != *flag ? flag->substr(name.size() + 1) : has_next ? flag[1] : "";
    } else if (flag->starts_with("-M")) {
      clusters = *flag != "-M" ? flag->substr(2) : has_next ? flag[1] : "";
    }
  }
  return std::string(trim(clusters));
}

}  // namespace

std::string MergeOutcome::describe_missing() const {
  return fmt::format("shard{} {}{}", missing_shards.size() == 1 ? "" : "s",
                     fmt::join(missing_shards, ", "),
                     summary.round() > 0 ? fmt::format(" of round {}", summary.round()) : "");
}

void SlurmRun::play() const {
  constexpr int max_tries = 3;
  wait(0);
  MergeOutcome outcome = plan();
  for (int tries = 0; !outcome.missing_shards.empty();) {
    if (tries == max_tries) {
      throw Error(Error::Failed, fmt::format("{} failed {} times running; the logs are in {}",
                                             outcome.describe_missing(), tries,
                                             printable((folder / "logs").native())));
    }
    on_submit(outcome);
    submit(outcome.missing_shards);
    wait(static_cast<int>(outcome.missing_shards.size()));
    const MergeOutcome before = std::exchange(outcome, merge());
    const bool stuck = outcome.summary.games() == before.summary.games() &&
                       outcome.summary.extra_games() == before.summary.extra_games() &&
                       outcome.missing_shards == before.missing_shards;
    tries = stuck ? tries + 1 : 0;
  }
}

std::string SlurmRun::job_name() const {
  return "arbiter-" + digest(folder.native()).substr(0, 12);
}

std::vector<std::string> SlurmRun::for_our_jobs(std::vector<std::string> flags) const {
  flags.push_back("--name=" + job_name());
  const std::string clusters = clusters_of(sbatch_flags);
  if (!clusters.empty()) flags.push_back("--clusters=" + clusters);
  return flags;
}

// As one job array.
void SlurmRun::submit(const std::vector<int>& shards) const {
  std::filesystem::create_directories(folder / "logs");
  const std::string shard =
      fmt::format(R"(exec {} "$SLURM_ARRAY_TASK_ID" --jobs "${{SLURM_CPUS_PER_TASK:-1}}" {})",
                  shell_command({installation() / "bin/arbiter", "tournament", "shard", folder}),
                  shell_command(shard_flags));
  // The last of two flags wins. Unless a job asks for cores, it inherits SLURM_CPUS_PER_TASK from
  // any job that we run in ourselves.
  std::vector<std::string> words = {fmt::format("--cpus-per-task={}", cores)};
  words.insert(words.end(), sbatch_flags.begin(), sbatch_flags.end());
  words.insert(
      words.end(),
      {"--job-name=" + job_name(), fmt::format("--array={}", fmt::join(shards, ",")),
       "--chdir=" + folder.native(), "--output=logs/shard-%a-job-%A.log", "--wrap=" + shard});
  run_slurm_command("sbatch", words);
}

// Until no job is queued or running.
void SlurmRun::wait(int submitted) const {
  // A controller that restarts is out of reach for a while, and its jobs go on. But if the first
  // query fails, Slurm is more likely missing.
  constexpr int max_failures = 20;
  int failures = max_failures - 1;
  Duration pause = 250ms;
  do {
    std::string jobs;
    const auto failure = catch_error([&] {
      // Without --all, the jobs of a hidden partition would seem to have ended.
      jobs = run_slurm_command(
          "squeue", for_our_jobs({"--all", "--noheader", "--array", "--me", "--format=job"}));
    });
    failures = failure ? failures + 1 : 0;
    if (failures == max_failures) throw Error(*failure);
    if (!failure) {
      const auto left = static_cast<int>(std::ranges::count(split(jobs, "\n"), "job"));
      if (left == 0) return;
      on_wait(std::max(submitted - left, 0), std::max(submitted, left));
    }
    pause = std::min<Duration>(pause * 5 / 4, 30s);
  } while (sleep_unless_stopped(pause, stop));
  run_slurm_command("scancel", for_our_jobs({}));
  throw Error(Error::Cancelled, "the jobs were cancelled");
}

}  // namespace arbiter::tournament
