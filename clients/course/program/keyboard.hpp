#pragma once

#include <deque>
#include <optional>
#include <string>

namespace arbiter::course {

// The lines of standard input, read without stdio so that poll() sees all that is unread.
class Keyboard {
 public:
  // One read, which blocks unless input is ready.
  void read();

  // Waits for a line, and leaves it in `lines`. Nothing at the end of the input.
  std::optional<std::string> peek();

  // Without padding or comments, and cut short at the protocol's limit.
  std::deque<std::string>& lines() { return lines_; }
  [[nodiscard]] bool ended() const { return ended_; }

 private:
  void end_line();

  std::deque<std::string> lines_;
  std::string partial_;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace arbiter::course
