#include "traces/backtrace.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

namespace arbiter::traces {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_stacks = 4;
constexpr std::size_t unfolded_depth = 16;
constexpr std::size_t inner_lines = 24;
constexpr std::size_t outer_lines = 8;
constexpr std::size_t longest_call_name = 120;

std::string shown_path(const std::string& path, const std::vector<std::string>& own_folders) {
  const fs::path file = fs::path(path).lexically_normal();
  if (file.is_relative() && !file.native().starts_with("../")) return file;
  for (const std::string& folder : own_folders) {
    if (folder.empty() || !file.native().starts_with(folder + '/')) continue;
    return file.native().substr(folder.size() + 1);
  }
  return file.filename();
}

std::string shown_name(std::string_view name) {
  return name.size() <= longest_call_name ? printable(name)
                                          : printable(name.substr(0, longest_call_name)) + "...";
}

std::string line_of(const Call& call, const std::vector<std::string>& own_folders) {
  if (call.is_gap) {
    if (call.omitted == 0) return "... more calls";
    return fmt::format("... {} more call{}", call.omitted, call.omitted == 1 ? "" : "s");
  }
  std::string name = call.function.empty() ? "?" : shown_name(call.function);
  const std::string file =
      shown_name(shown_path(call.file.empty() ? call.object : call.file, own_folders));
  if (file.empty()) return name;
  return call.line > 0 ? fmt::format("{} ({}:{})", name, file, call.line)
                       : fmt::format("{} ({})", name, file);
}

void add_to_gap(std::vector<Call>& calls, const Call& call) {
  const std::uint64_t count = call.is_gap ? call.omitted : 1;
  if (calls.empty() || !calls.back().is_gap) {
    calls.push_back({.is_gap = true, .omitted = count});
  } else if (std::uint64_t& omitted = calls.back().omitted; omitted > 0) {
    omitted = count == 0 ? 0 : omitted + count;
  }
}

// A deep stack shows each place once, which folds a recursion however many functions it goes
// through. One that is still too long keeps its two ends.
std::vector<Call> folded(const std::vector<Call>& calls) {
  if (calls.size() <= unfolded_depth) return calls;
  std::vector<Call> once;
  std::set<std::tuple<std::string, std::string, int>> seen;
  for (const Call& call : calls) {
    if (!call.is_gap && seen.emplace(call.function, call.file, call.line).second) {
      once.push_back(call);
    } else {
      add_to_gap(once, call);
    }
  }
  std::vector<Call> ends;
  for (std::size_t at = 0; at < once.size(); ++at) {
    if (!once[at].is_gap && (at < inner_lines || at + outer_lines >= once.size())) {
      ends.push_back(once[at]);
    } else {
      add_to_gap(ends, once[at]);
    }
  }
  return ends;
}

// How the runtime throws and how a sanitizer reports are of no interest.
bool is_machinery(const Call& call) {
  const std::string_view name = call.function;
  return call.is_library && (name.starts_with("__cxa_") || name.starts_with("__asan_") ||
                             name.starts_with("__ubsan_"));
}

}  // namespace

std::string backtrace_text(std::vector<Stack> stacks, const std::vector<std::string>& own_folders) {
  std::vector<std::string> lines;
  std::set<std::pair<std::string, std::vector<std::string>>> shown;
  bool has_lines = false;
  for (Stack& stack : stacks) {
    drop_library_calls(stack.calls);
    std::erase_if(stack.calls, is_machinery);
    std::vector<std::string> own;
    for (const Call& call : folded(stack.calls)) {
      own.push_back(line_of(call, own_folders));
      has_lines = has_lines || call.line > 0;
    }
    if (own.empty() || !shown.emplace(stack.title, own).second) continue;
    if (!stack.title.empty() || !lines.empty()) {
      lines.push_back((stack.title.empty() ? "Another thread" : shown_name(stack.title)) + ':');
    }
    const std::string indent = lines.empty() ? "" : "  ";
    for (const std::string& line : own) lines.push_back(indent + line);
    if (shown.size() == max_stacks) break;
  }
  if (!lines.empty() && !has_lines) {
    lines.emplace_back("To see files and lines, compile it with -g, or let Arbiter build it.");
  }
  std::string text;
  for (const std::string& line : lines) {
    if (text.size() + line.size() >= max_backtrace_bytes) break;
    text += (text.empty() ? "" : "\n") + line;
  }
  return text;
}

std::string with_backtrace(std::string message, const std::string& backtrace) {
  for (const std::string_view line : split(backtrace, "\n")) message.append("\n  ").append(line);
  return message;
}

}  // namespace arbiter::traces
