#include "cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/output.hpp"

namespace arbiter::cli {
namespace {

std::string progress_bar(int done, int total) {
  constexpr std::int64_t width = 24;
  const auto filled = static_cast<std::size_t>(std::min(width, width * done / total));
  return fmt::format("[{:-<{}}] ", std::string(filled, '#'), width);
}

}  // namespace

Progress::Progress() : terminal_(isatty(STDERR_FILENO) == 1) {}

void Progress::show(int done, int total, const std::string& unit, const std::string& detail) {
  if (unit != unit_) {
    unit_ = unit;
    start_ = now();
    done_at_start_ = done;
  }
  const std::string count = total > 0 ? fmt::format("{}/{}", done, total) : std::to_string(done);
  const std::string line = fmt::format("{} {}{}{}", count, unit, time_left(done, total),
                                       detail.empty() ? "" : ", " + detail);
  if (terminal_) {
    // With wrapping off, a line that is too long for the terminal is cut short.
    fmt::print(stderr, "\r\033[?7l{}{}\033[K\033[?7h", total > 0 ? progress_bar(done, total) : "",
               line);
    drawn_ = true;
  } else if (now() - last_line_ >= std::chrono::seconds(10)) {
    last_line_ = now();
    say(line + '\n');
  }
}

std::string Progress::time_left(int done, int total) const {
  if (done <= done_at_start_ || done >= total) return {};
  const std::chrono::duration<double> spent = now() - start_;
  const auto seconds = std::llround(spent.count() * (total - done) / (done - done_at_start_));
  if (seconds < 3600) return fmt::format(", {}:{:02} left", seconds / 60, seconds % 60);
  return fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void Progress::say(const std::string& lines) {
  clear();
  std::fputs(lines.c_str(), stderr);
}

void Progress::warn_once(const std::string& warning) {
  if (!warnings_.insert(warning).second) return;
  clear();
  warn(warning);
}

void Progress::clear() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace arbiter::cli
