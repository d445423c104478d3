#include "sandbox/limit_watch.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <sys/stat.h>

#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

constexpr std::uint64_t bytes_in_block = 512;

struct FolderUsage {
  std::uint64_t bytes = 0;
  std::size_t entries = 0;
  bool has_hidden_part = false;
};

// The process goes on changing the folder meanwhile, so a part that has gone is no error.
FolderUsage measure_folder(const std::filesystem::path& top) {
  FolderUsage usage;
  const auto note_failure = [&](int code) {
    throw_if_our_failure(code);
    if (code == EACCES || code == ENAMETOOLONG) usage.has_hidden_part = true;
  };
  for (std::vector folders{top}; !folders.empty();) {
    std::error_code failure;
    std::filesystem::directory_iterator entry(folders.back(), failure);
    folders.pop_back();
    for (; entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
      if (++usage.entries > max_scratch_entries) return usage;
      struct stat status{};
      if (::lstat(entry->path().c_str(), &status) != 0) note_failure(errno);
      usage.bytes += static_cast<std::uint64_t>(status.st_blocks) * bytes_in_block;
      if (S_ISDIR(status.st_mode)) folders.push_back(entry->path());
    }
    note_failure(failure.value());
  }
  return usage;
}

// Files that have been deleted take room for as long as they are open.
std::uint64_t bytes_of_deleted_files(ProcessUsage& usage, const std::string& folder) {
  struct stat scratch{};
  ::stat(folder.c_str(), &scratch);
  std::set<ino_t> counted;
  std::uint64_t bytes = 0;
  for (const std::string& path : usage.open_files()) {
    struct stat file{};
    if (::stat(path.c_str(), &file) == 0 && file.st_nlink == 0 && file.st_dev == scratch.st_dev &&
        counted.insert(file.st_ino).second) {
      bytes += static_cast<std::uint64_t>(file.st_blocks) * bytes_in_block;
    }
  }
  return bytes;
}

}  // namespace

LimitWatch::LimitWatch(const Child& child, const SandboxPolicy& policy)
    : scratch_(child.scratch_folder()),
      scratch_mb_(policy.confined ? policy.scratch_mb : 0),
      memory_mb_(policy.is_tree() || (policy.confined && policy.sanitized) ? policy.memory_mb : 0) {
}

std::optional<std::string> LimitWatch::check(ProcessUsage& usage) {
  std::optional<std::string> excess;
  // Twice running, since between vfork and exec a parent's memory counts for its child too.
  const bool is_over_memory = memory_mb_ > 0 && usage.holds_more_than(memory_mb_);
  if (std::exchange(was_over_memory_, is_over_memory) && is_over_memory) {
    excess = fmt::format("used over its limit of {} MB of memory", memory_mb_);
  }
  until_scratch_check_ -= interval;
  if (!excess && scratch_mb_ > 0 && until_scratch_check_ <= Duration{}) {
    const Duration before = thread_cpu_time();
    excess = check_scratch(usage);
    // A folder of many files is measured less often, so as to take little of a core.
    until_scratch_check_ = std::max(3 * interval, 30 * (thread_cpu_time() - before));
  }
  due_ = now() + interval;
  return excess;
}

std::optional<std::string> LimitWatch::check_scratch(ProcessUsage& usage) const {
  const FolderUsage folder = measure_folder(scratch_);
  if (folder.has_hidden_part) return "made a folder that the referee cannot read";
  if (folder.entries > max_scratch_entries) {
    return fmt::format("made over its limit of {} files", max_scratch_entries);
  }
  if (folder.bytes + bytes_of_deleted_files(usage, scratch_) > scratch_mb_ << 20U) {
    return fmt::format("wrote over its limit of {} MB of files", scratch_mb_);
  }
  return std::nullopt;
}

void LimitWatch::throw_if_disk_is_full() const {
  constexpr std::uintmax_t almost_nothing = 1U << 20U;
  std::error_code unknown;
  if (scratch_.empty() || std::filesystem::space(scratch_, unknown).available > almost_nothing) {
    return;
  }
  throw system_failure("cannot write in " + std::filesystem::path(scratch_).parent_path().string(),
                       ENOSPC);
}

}  // namespace arbiter
