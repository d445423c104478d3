#include "traces/trace_lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "sandbox/trace_protocol.hpp"

namespace arbiter::traces {
namespace {

constexpr std::size_t longest_trace_line = 2000;
constexpr std::uint64_t max_omitted = 1'000'000'000;

// Python's faulthandler writes each character that is not ASCII as \xHH, \uHHHH or \UHHHHHHHH.
std::string unescaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t digits = text.starts_with("\\x")   ? 2
                               : text.starts_with("\\u") ? 4
                               : text.starts_with("\\U") ? 8
                                                         : 0;
    unsigned code = 0;
    if (digits > 0 && text.size() >= 2 + digits) {
      std::from_chars(text.data() + 2, text.data() + 2 + digits, code, 16);
    }
    if (code < 0x80 || code > 0x10ffff) {
      result += text.front();
      text.remove_prefix(1);
      continue;
    }
    const unsigned following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    result += static_cast<char>((0xff80U >> following) | (code >> (6 * following)));
    for (unsigned left = following; left-- > 0;) {
      result += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3fU));
    }
    text.remove_prefix(2 + digits);
  }
  return result;
}

std::optional<Call> read_call(std::string_view line) {
  static const RE2 named(R"((at|via) (.*?) \((.*):(-?\d{1,9})\))", RE2::Latin1);
  static const RE2 in_python(R"re(File "(.*)", line (\d{1,9}) in (.*))re", RE2::Latin1);
  static const RE2 native(R"(address (\d{1,19}) (.+))", RE2::Latin1);
  static const RE2 gap(R"(omitted (\d{1,19}))", RE2::Latin1);
  const re2::StringPiece text(line.data(), line.size());
  Call call;
  if (std::string kind;
      RE2::FullMatch(text, named, &kind, &call.function, &call.file, &call.line)) {
    call.is_library = kind == "via" || is_library_file(call.file);
  } else if (RE2::FullMatch(text, in_python, &call.file, &call.line, &call.function)) {
    call.function = unescaped(call.function);
    call.file = unescaped(call.file);
    call.is_library = is_library_file(call.file);
  } else if (RE2::FullMatch(text, native, &call.address, &call.object)) {
    call.is_library = is_library_file(call.object);
  } else if (line == "omitted" || line == "..." || RE2::FullMatch(text, gap, &call.omitted)) {
    call.is_gap = true;
    call.omitted = std::min(call.omitted, max_omitted);
  } else {
    return std::nullopt;
  }
  return call;
}

// Beyond the Python SDK's `play` is only the line that called it.
void cut_at_the_sdk(Stack& stack) {
  const auto play = std::ranges::find_if(stack.calls, [](const Call& call) {
    return call.function == "play" && call.file.ends_with("/arbiter/player.py");
  });
  stack.calls.erase(play, stack.calls.end());
}

// Python's faulthandler writes the stacks of Python's code, and then passes the signal on to the
// handler that writes that of the machine code, which lies within the current one.
void join_machine_code(std::vector<Stack>& stacks, std::size_t python) {
  if (stacks.size() <= python + 1) return;
  std::vector<Call>& inner = stacks.back().calls;
  if (inner.empty() || inner.front().object.empty()) return;
  drop_library_calls(inner);
  stacks[python].calls.insert(stacks[python].calls.begin(), inner.begin(), inner.end());
  stacks.pop_back();
}

}  // namespace

Trace read_trace(std::string_view lines) {
  Trace trace;
  std::ptrdiff_t current_in_python = -1;
  bool has_stack = false;
  for (std::string_view line : split(lines, "\n")) {
    line = trim(line.substr(0, longest_trace_line));
    const bool is_current =
        line.starts_with("Current thread 0x") || line.starts_with("Stack (most");
    if (line == trace_end) {
      if (current_in_python >= 0) join_machine_code(trace.stacks, current_in_python);
      current_in_python = -1;
      has_stack = false;
    } else if (line.starts_with("cause ")) {
      trace.cause = line.substr(line.find(' ') + 1);
    } else if (line == trace_search) {
      trace.searches.emplace_back();
    } else if (line.starts_with(trace_move) && !trace.searches.empty()) {
      trace.searches.back().emplace_back(line.substr(trace_move.size()));
    } else if (line == "stack" || line.starts_with("stack ")) {
      trace.stacks.push_back({std::string(trim(line.substr(std::string_view("stack").size())))});
      has_stack = true;
    } else if (is_current || line.starts_with("Thread 0x")) {
      if (is_current) current_in_python = std::ssize(trace.stacks);
      trace.stacks.emplace_back();
      has_stack = true;
    } else if (auto call = read_call(line)) {
      if (!std::exchange(has_stack, true)) trace.stacks.emplace_back();
      trace.stacks.back().calls.push_back(std::move(*call));
    }
  }
  std::ranges::for_each(trace.stacks, cut_at_the_sdk);
  for (auto& moves : trace.searches) std::ranges::reverse(moves);
  return trace;
}

bool is_library_file(std::string_view path) {
  constexpr std::array starts{
      "/usr/bin/",       "/usr/include/", "/usr/lib", "/usr/local/lib/", "/usr/local/include/",
      "/usr/local/bin/", "/lib/",         "/lib64/",  "/bin/",           "/proc/",
      "linux-vdso",      "<frozen "};
  // Arbiter's own, wherever it was installed for the build.
  constexpr std::array parts{"/include/arbiter/",          "/share/arbiter/sdk/",
                             "/share/arbiter/interfaces/", "/sdk/interfaces/",
                             "/arbiter-preload.so",        "/lib/python3"};
  return std::ranges::any_of(starts, [&](const char* start) { return path.starts_with(start); }) ||
         (path.starts_with('/') && std::ranges::any_of(parts, [&](const char* part) {
            return path.find(part) != std::string_view::npos;
          }));
}

void drop_library_calls(std::vector<Call>& calls) {
  std::vector<Call> kept;
  std::size_t up_to_own = 0;
  for (Call& call : calls) {
    if (call.is_library && !kept.empty() && kept.back().is_library) kept.pop_back();
    const bool is_own = !call.is_library && !call.is_gap;
    const bool extends_own = call.is_gap && up_to_own > 0 && up_to_own == kept.size();
    kept.push_back(std::move(call));
    if (is_own || extends_own) up_to_own = kept.size();
  }
  kept.resize(up_to_own);
  calls = std::move(kept);
}

void TraceBuffer::add(std::string_view bytes) {
  lines_ += bytes.substr(0, max_trace_bytes - lines_.size());
  for (auto end = lines_.find('\n', read_); end != std::string::npos;
       end = lines_.find('\n', read_)) {
    const std::string_view line = std::string_view(lines_).substr(read_, end - read_);
    if (line == trace_end) ++traces_ended_;
    is_listening_ = is_listening_ || line == trace_listening;
    read_ = end + 1;
  }
}

void TraceBuffer::clear() {
  lines_.clear();
  read_ = 0;
  traces_ended_ = 0;
}

}  // namespace arbiter::traces
