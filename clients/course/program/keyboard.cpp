#include "course/program/keyboard.hpp"

#include <array>
#include <cerrno>
#include <utility>

#include <unistd.h>

#include "course/command.hpp"
#include "course/line_reader.hpp"

namespace arbiter::course {

void Keyboard::read() {
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) {
    ended_ = count == 0 || errno != EINTR;
    if (ended_ && !partial_.empty()) end_line();
    return;
  }
  for (const char c : std::string_view(bytes.data(), count)) {
    const bool after_return = std::exchange(after_return_, c == '\r');
    if (c == '\r' || (c == '\n' && !after_return)) end_line();
    if (c != '\r' && c != '\n' && partial_.size() < default_max_line_bytes) partial_ += c;
  }
}

std::optional<std::string> Keyboard::peek() {
  while (lines_.empty() && !ended_) read();
  if (lines_.empty()) return std::nullopt;
  return lines_.front();
}

void Keyboard::end_line() {
  lines_.emplace_back(without_comment(partial_));
  partial_.clear();
}

}  // namespace arbiter::course
