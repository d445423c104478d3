#include "sandbox/process_usage.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

// A file in /proc that cannot be opened usually belongs to a process that is gone. If the trouble
// is ours instead, the player must not be charged for what we could not measure.
void throw_if_our_failure(int code) {
  if (code == EMFILE || code == ENFILE || code == ENOMEM) {
    throw system_failure("cannot time a player", code);
  }
}

// The processes in /proc, or the threads in /proc/PID/task.
std::vector<pid_t> ids_in(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code failure;
  std::filesystem::directory_iterator entry(folder, failure);
  for (; entry != std::filesystem::directory_iterator(); entry.increment(failure)) {
    if (const auto id = parse_number<pid_t>(entry->path().filename().native())) ids.push_back(*id);
  }
  throw_if_our_failure(failure.value());
  return ids;
}

std::vector<pid_t> threads_of(pid_t process) {
  return ids_in(fmt::format("/proc/{}/task", process));
}

// The start of a file in /proc. Empty if its process or thread is gone.
std::string proc_file(const std::string& path) {
  const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!opened) throw_if_our_failure(errno);
  std::array<char, 8192> buffer;
  const ssize_t size = opened ? ::read(opened.get(), buffer.data(), buffer.size()) : 0;
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

// The fields that follow the name in a stat file, or all those of a file that has no name.
std::vector<std::string_view> fields_of(std::string_view text) {
  return split(text.substr(text.rfind(')') + 1));
}

std::string thread_field(pid_t process, pid_t thread, std::string_view file, std::size_t index) {
  const std::string text = proc_file(fmt::format("/proc/{}/task/{}/{}", process, thread, file));
  const auto fields = fields_of(text);
  return std::string(index < fields.size() ? fields[index] : "");
}

// The rest of the line after `label`.
std::string_view after(std::string_view label, std::string_view text) {
  const std::size_t found = text.find(label);
  if (found == std::string_view::npos) return {};
  text.remove_prefix(found + label.size());
  return text.substr(0, text.find('\n'));
}

// As clock_getcpuclockid gives, without its system call.
clockid_t cpu_clock(pid_t process) {
  constexpr unsigned scheduler_time = 2;
  return static_cast<clockid_t>(~static_cast<unsigned>(process) << 3U | scheduler_time);
}

}  // namespace

Duration ProcessUsage::cpu() {
  cpu_ = cpu_time(cpu_clock(pid_)).value_or(cpu_);
  return cpu_;
}

Duration ProcessUsage::waited_for_a_core(bool alone) {
  std::map<pid_t, Duration> latest;
  for (const pid_t thread : alone ? std::vector{pid_} : threads_of(pid_)) {
    const auto nanoseconds = parse_number<std::int64_t>(thread_field(pid_, thread, "schedstat", 1));
    if (!nanoseconds) continue;
    latest[thread] = Duration(*nanoseconds / 1000);
    waited_ += std::max(latest[thread] - waited_by_thread_[thread], Duration{});
  }
  waited_by_thread_ = std::move(latest);
  return waited_;
}

bool ProcessUsage::is_runnable() const {
  return std::ranges::any_of(
      threads_of(pid_), [&](pid_t thread) { return thread_field(pid_, thread, "stat", 0) == "R"; });
}

std::optional<ProcessUsage::Sleeps> ProcessUsage::sleeps() const {
  const std::string status = proc_file(fmt::format("/proc/{0}/task/{0}/status", pid_));
  const auto begun = parse_number<std::int64_t>(after("\nvoluntary_ctxt_switches:\t", status));
  if (!begun) return std::nullopt;
  const bool awake = after("\nState:\t", status).starts_with('R');
  return Sleeps{.begun = *begun, .ended = awake ? *begun : *begun - 1};
}

int ProcessUsage::threads() const {
  constexpr std::size_t flags_field = 6;
  constexpr unsigned exiting = 0x4;
  return static_cast<int>(std::ranges::count_if(threads_of(pid_), [&](pid_t thread) {
    const auto flags = parse_number<unsigned>(thread_field(pid_, thread, "stat", flags_field));
    return flags && (*flags & exiting) == 0;
  }));
}

Duration cpu_of_group(pid_t group) {
  constexpr std::size_t group_field = 2;
  constexpr std::array<std::size_t, 4> time_fields{11, 12, 13, 14};
  std::int64_t ticks = 0;
  for (const pid_t process : ids_in("/proc")) {
    const std::string stat = proc_file(fmt::format("/proc/{}/stat", process));
    const auto fields = fields_of(stat);
    if (fields.size() <= time_fields.back() || parse_number<pid_t>(fields[group_field]) != group)
      continue;
    for (const std::size_t field : time_fields)
      ticks += parse_number<std::int64_t>(fields[field]).value_or(0);
  }
  return Duration(std::chrono::seconds(ticks)) / ::sysconf(_SC_CLK_TCK);
}

}  // namespace arbiter
