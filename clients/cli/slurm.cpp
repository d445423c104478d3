#include "cli/slurm.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/wait.h>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "text/shell.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter::cli {
namespace {

using namespace std::chrono_literals;

// What it prints. Throws Error::NotFound if it is not installed.
std::string slurm_command(const std::vector<std::string>& words) {
  FILE* pipe = ::popen((shell_command(words) + " 2>&1 </dev/null").c_str(), "re");
  if (pipe == nullptr) throw system_failure("cannot run " + words.front());
  std::string output;
  for (std::array<char, 1024> line{}; std::fgets(line.data(), line.size(), pipe) != nullptr;) {
    output += line.data();
  }
  const int status = ::pclose(pipe);
  if (status == 0) return output;
  if (WIFEXITED(status) && WEXITSTATUS(status) == 127) {
    throw Error(Error::NotFound,
                "--slurm needs Slurm's " + words.front() + ", which is not on the PATH");
  }
  throw Error(Error::Unavailable, words.front() + " failed: " + printable(trim(output), "\n"));
}

}  // namespace

SlurmJobs::SlurmJobs(std::filesystem::path folder, std::vector<std::string> sbatch_flags,
                     std::vector<std::string> shard_flags)
    : folder_(std::move(folder)),
      name_("arbiter-" + digest(folder_.native()).substr(0, 12)),
      sbatch_flags_(std::move(sbatch_flags)),
      shard_flags_(std::move(shard_flags)) {}

void SlurmJobs::submit(std::span<const int> shards) const {
  std::filesystem::create_directories(logs());
  const std::string shard =
      fmt::format(R"(exec {} "$SLURM_ARRAY_TASK_ID" --jobs "${{SLURM_CPUS_PER_TASK:-1}}" {})",
                  shell_command({installation() / "bin/arbiter", "tournament", "shard", folder_}),
                  shell_command(shard_flags_));
  // The last of two flags wins. Unless a job asks for cores, it inherits SLURM_CPUS_PER_TASK from
  // any job that we run in ourselves.
  std::vector<std::string> words = {"sbatch", "--cpus-per-task=1"};
  words.insert(words.end(), sbatch_flags_.begin(), sbatch_flags_.end());
  words.insert(
      words.end(),
      {"--job-name=" + name_, fmt::format("--array={}", fmt::join(shards, ",")),
       "--chdir=" + folder_.native(), "--output=logs/shard-%a-job-%A.log", "--wrap=" + shard});
  slurm_command(words);
}

void SlurmJobs::wait(const std::stop_token& stop,
                     const std::function<void(int)>& on_waiting) const {
  // A controller that restarts is out of reach for a while, and its jobs go on.
  constexpr int max_failures = 20;
  int failures = max_failures - 1;
  Duration pause = 250ms;
  do {
    std::string jobs;
    const auto failure = catch_error([&] {
      // Without --all, the jobs of a hidden partition would seem to have ended.
      jobs = slurm_command(
          {"squeue", "--all", "--noheader", "--array", "--me", "--format=job", "--name=" + name_});
    });
    failures = failure ? failures + 1 : 0;
    if (failures == max_failures) throw Error(*failure);
    if (!failure) {
      const auto waiting = static_cast<int>(std::ranges::count(split(jobs, "\n"), "job"));
      if (waiting == 0) return;
      on_waiting(waiting);
    }
    pause = std::min<Duration>(pause * 5 / 4, 30s);
  } while (sleep_unless_stopped(pause, stop));
  slurm_command({"scancel", "--name=" + name_});
  throw Error(Error::Cancelled, "the jobs were cancelled");
}

}  // namespace arbiter::cli
