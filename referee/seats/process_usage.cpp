#include "seats/process_usage.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <string>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "support/descriptor.hpp"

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

// One field of a thread's file, counted from after the thread's name. Empty if the thread is gone.
std::string thread_field(pid_t process, pid_t thread, std::string_view file, std::size_t index) {
  const std::string path = fmt::format("/proc/{}/task/{}/{}", process, thread, file);
  const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 256> buffer{};
  const ssize_t size = opened ? ::read(opened.get(), buffer.data(), buffer.size()) : 0;
  const std::string_view text(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  const auto fields = split(text.substr(text.rfind(')') + 1));
  return std::string(index < fields.size() ? fields[index] : "");
}

// As clock_getcpuclockid gives, without its system call.
clockid_t cpu_clock(pid_t process) {
  constexpr unsigned scheduler_time = 2;
  return static_cast<clockid_t>(~static_cast<unsigned>(process) << 3U | scheduler_time);
}

}  // namespace

Duration ProcessUsage::cpu() {
  timespec time{};
  if (::clock_gettime(cpu_clock(pid_), &time) == 0) {
    cpu_ = std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
  }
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

int ProcessUsage::threads() const {
  constexpr std::size_t flags_field = 6;
  constexpr unsigned exiting = 0x4;
  return static_cast<int>(std::ranges::count_if(threads_of(pid_), [&](pid_t thread) {
    const auto flags = parse_number<unsigned>(thread_field(pid_, thread, "stat", flags_field));
    return flags && (*flags & exiting) == 0;
  }));
}

}  // namespace arbiter
