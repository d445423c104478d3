#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <string>

namespace arbiter::terminal {

// The lines of standard input. It does not use stdio, so poll() sees all that is still unread.
class StandardInput {
 public:
  // A longer line is handed over at once, cut to one byte more than this, and its rest is skipped.
  static constexpr std::size_t max_line_bytes = 1024;

  // Reads once, if input comes within the timeout.
  void read(std::chrono::milliseconds timeout = {});

  // Those that have been read and not yet taken, without their endings or a byte-order mark.
  std::deque<std::string>& lines() { return lines_; }
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool exhausted() const { return ended_ && lines_.empty(); }

 private:
  void end_line();

  std::deque<std::string> lines_;
  std::string partial_;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace arbiter::terminal
