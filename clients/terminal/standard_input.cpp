#include "terminal/standard_input.hpp"

#include <array>
#include <cerrno>
#include <string_view>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace arbiter::terminal {

void StandardInput::read(std::chrono::milliseconds timeout) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (ended_ || ::poll(&input, 1, static_cast<int>(timeout.count())) <= 0) return;
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) {
    ended_ = count == 0 || (errno != EINTR && errno != EAGAIN);
    if (ended_ && !partial_.empty()) end_line();
    return;
  }
  for (const char c : std::string_view(bytes.data(), count)) {
    const bool after_return = std::exchange(after_return_, c == '\r');
    if (c == '\r' || c == '\n') {
      if (c == '\r' || !after_return) end_line();
    } else if (partial_.size() <= max_line_bytes) {
      partial_ += c;
      if (partial_.size() > max_line_bytes) lines_.push_back(partial_);
    }
  }
}

void StandardInput::end_line() {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  const std::size_t start = partial_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  if (partial_.size() <= max_line_bytes) lines_.push_back(partial_.substr(start));
  partial_.clear();
}

}  // namespace arbiter::terminal
