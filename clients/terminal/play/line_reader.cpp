#include "terminal/play/line_reader.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <arbiter/error.hpp>

namespace arbiter::play {

std::optional<std::string> LineReader::read(std::chrono::milliseconds timeout) {
  constexpr std::string_view line_ends = "\r\n";
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (!ended_ && buffer_.find_first_of(line_ends) == std::string::npos) fill(timeout);
  const std::size_t end = std::min(buffer_.find_first_of(line_ends), buffer_.size());
  if (end > max_line_bytes) {
    throw Error(Error::OverLimit, fmt::format("a line of input is over {} bytes", max_line_bytes));
  }
  if (exhausted() || (end == buffer_.size() && !ended_)) return std::nullopt;
  std::string line = buffer_.substr(0, end);
  buffer_.erase(0, end + 1);
  if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
  return line;
}

void LineReader::fill(std::chrono::milliseconds timeout) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(timeout.count())) <= 0) return;
  std::array<char, 4096> bytes{};
  const auto count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count > 0) buffer_.append(bytes.data(), count);
  ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

}  // namespace arbiter::play
