#include "sandbox/process_usage.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "files/descriptor.hpp"
#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  std::error_code gone;
  std::filesystem::directory_iterator entry(fmt::format("/proc/{}/task", process), gone);
  for (; entry != std::filesystem::directory_iterator(); entry.increment(gone)) {
    if (const auto id = parse_number<pid_t>(entry->path().filename().native())) {
      threads.push_back(*id);
    }
  }
  return threads;
}

// The start of a thread's file. Empty if the thread is gone.
std::string thread_file(pid_t process, pid_t thread, std::string_view file) {
  const std::string path = fmt::format("/proc/{}/task/{}/{}", process, thread, file);
  const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 8192> buffer;
  const ssize_t size = opened ? ::read(opened.get(), buffer.data(), buffer.size()) : 0;
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

// One field of a thread's file, counted from after the thread's name.
std::string thread_field(pid_t process, pid_t thread, std::string_view file, std::size_t index) {
  const std::string text = thread_file(process, thread, file);
  const auto fields = split(std::string_view(text).substr(text.rfind(')') + 1));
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
  const std::string status = thread_file(pid_, pid_, "status");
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

}  // namespace arbiter
