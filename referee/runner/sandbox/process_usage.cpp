#include "sandbox/process_usage.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <csignal>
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

// The processes in /proc, or the threads or descriptors of one of them.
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

// The folder in /proc of a thread that still has the process's memory, which its first may not.
std::string live_thread_folder(pid_t process) {
  for (const pid_t thread : threads_of(process)) {
    if (thread_field(process, thread, "statm", 0) != "0") {
      return fmt::format("/proc/{}/task/{}", process, thread);
    }
  }
  return fmt::format("/proc/{}", process);
}

std::uint64_t resident_kb(pid_t process) {
  const auto pages_in = [](const std::string& folder) {
    const std::string text = proc_file(folder + "/statm");
    const auto fields = fields_of(text);
    return fields.size() > 1 ? parse_number<std::uint64_t>(fields[1]).value_or(0) : 0;
  };
  std::uint64_t pages = pages_in(fmt::format("/proc/{}", process));
  if (pages == 0) pages = pages_in(live_thread_folder(process));
  return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE)) / 1024;
}

// The kernel walks all of the process's pages for this.
std::uint64_t proportional_kb(pid_t process) {
  const std::string text = proc_file(live_thread_folder(process) + "/smaps_rollup");
  const auto words = split(after("\nPss:", text));
  return words.empty() ? resident_kb(process) : parse_number<std::uint64_t>(words[0]).value_or(0);
}

}  // namespace

void ProcessUsage::add(pid_t process) {
  if (process == 0 || !cpu_by_process_.try_emplace(process).second) return;
  children_expected_ = std::max(children_expected_ - 1, 0);
}

// A child that never comes, as when its fork fails, is not looked for for ever.
void ProcessUsage::expect_child() {
  constexpr int max_searches = 100;
  ++children_expected_;
  searches_left_ = max_searches;
}

void ProcessUsage::find_children() {
  for (const pid_t process : ids_in("/proc")) {
    if (::getpgid(process) == pid_) add(process);
  }
  update_members();
}

void ProcessUsage::update_members() {
  std::erase_if(cpu_by_process_, [&](const auto& member) {
    const bool is_gone = member.first != pid_ && ::getpgid(member.first) != pid_;
    if (is_gone) cpu_of_ended_ += member.second;
    return is_gone;
  });
}

std::vector<pid_t> ProcessUsage::processes() const {
  std::vector<pid_t> members;
  members.reserve(cpu_by_process_.size());
  for (const auto& member : cpu_by_process_) members.push_back(member.first);
  return members;
}

void ProcessUsage::update() {
  cpu();
  waited_for_a_core();
}

Duration ProcessUsage::cpu() {
  if (children_expected_ > 0) {
    find_children();
    if (--searches_left_ == 0) children_expected_ = 0;
  } else {
    update_members();
  }
  Duration total = cpu_of_ended_;
  for (auto& [process, used] : cpu_by_process_) {
    total += used = cpu_time(cpu_clock(process)).value_or(used);
  }
  return total;
}

Duration ProcessUsage::waited_for_a_core(bool alone) {
  if (has_unannounced_children_) find_children();
  std::map<pid_t, Duration> latest;
  for (const pid_t process : processes()) {
    for (const pid_t thread : alone ? std::vector{pid_} : threads_of(process)) {
      const auto waited = parse_number<std::int64_t>(thread_field(process, thread, "schedstat", 1));
      if (!waited) continue;
      latest[thread] = Duration(*waited / 1000);
      waited_ += std::max(latest[thread] - waited_by_thread_[thread], Duration{});
    }
  }
  waited_by_thread_ = std::move(latest);
  return waited_;
}

ProcessUsage::State ProcessUsage::state() {
  if (has_unannounced_children_) find_children();
  State found = State::Asleep;
  for (const pid_t process : processes()) {
    for (const pid_t thread : threads_of(process)) {
      const std::string letter = thread_field(process, thread, "stat", 0);
      if (letter == "R") return State::Runnable;
      if (letter == "D") found = std::max(found, State::Blocked);
      if (letter == "T" && !stops_itself_) found = State::Stopped;
    }
  }
  return found;
}

void ProcessUsage::note_own_signal(int signal) {
  constexpr std::array stop_signals{SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU};
  if (std::ranges::count(stop_signals, signal) > 0) stops_itself_ = true;
}

bool ProcessUsage::holds_more_than(std::uint64_t memory_mb) {
  cpu();  // which finds the children that are expected
  const auto is_over = [&](std::uint64_t (*kb_of)(pid_t)) {
    std::uint64_t total = 0;
    for (const pid_t process : processes()) total += kb_of(process);
    return total > memory_mb << 10U;
  };
  return is_over(resident_kb) && is_over(proportional_kb);
}

std::vector<std::string> ProcessUsage::open_files() const {
  std::vector<std::string> paths;
  for (const pid_t process : processes()) {
    const std::string folder = live_thread_folder(process) + "/fd";
    for (const int number : ids_in(folder)) paths.push_back(fmt::format("{}/{}", folder, number));
  }
  return paths;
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
  int count = 0;
  for (const pid_t process : processes()) {
    for (const pid_t thread : threads_of(process)) {
      const auto flags = parse_number<unsigned>(thread_field(process, thread, "stat", flags_field));
      if (flags && (*flags & exiting) == 0) ++count;
    }
  }
  return count;
}

std::vector<std::pair<pid_t, pid_t>> ProcessUsage::threads_that_catch(int signal) const {
  std::vector<std::pair<pid_t, pid_t>> found;
  for (const pid_t process : processes()) {
    for (const pid_t thread : threads_of(process)) {
      const std::string status = proc_file(fmt::format("/proc/{}/task/{}/status", process, thread));
      const auto has_signal = [&](std::string_view label) {
        const std::string_view digits = after(label, status);
        std::uint64_t signals = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), signals, 16);
        return (signals >> static_cast<unsigned>(signal - 1) & 1U) != 0;
      };
      if (has_signal("\nSigCgt:\t") && !has_signal("\nSigBlk:\t") &&
          !after("\nState:\t", status).starts_with('Z')) {
        found.emplace_back(process, thread);
      }
    }
  }
  return found;
}

pid_t process_of(pid_t thread) {
  if (cpu_time(cpu_clock(thread))) return thread;  // only a process has such a clock
  const std::string status = proc_file(fmt::format("/proc/{}/status", thread));
  return parse_number<pid_t>(after("\nTgid:\t", status)).value_or(0);
}

pid_t parent_of(pid_t process) {
  return parse_number<pid_t>(thread_field(process, process, "stat", 1)).value_or(0);
}

std::string path_in_memory(pid_t thread, std::uint64_t address) {
  const Descriptor memory(
      ::open(fmt::format("/proc/{}/mem", thread).c_str(), O_RDONLY | O_CLOEXEC));
  if (!memory) throw_if_our_failure(errno);
  std::array<char, PATH_MAX + 1> path{};
  return ::pread(memory.get(), path.data(), PATH_MAX, static_cast<off_t>(address)) > 0 ? path.data()
                                                                                       : "";
}

Duration own_wait_for_a_core() {
  const std::string text = proc_file("/proc/thread-self/schedstat");
  const auto fields = fields_of(text);
  return Duration(fields.size() > 1 ? parse_number<std::int64_t>(fields[1]).value_or(0) / 1000 : 0);
}

void throw_if_our_failure(int code) {
  if (code == EMFILE || code == ENFILE || code == ENOMEM) {
    throw system_failure("cannot time a player", code);
  }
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
