#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace arbiter::play {

// Lines from standard input, without blocking for good as std::getline would.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = 1024;

  // Nothing if no whole line came in time. Throws Error::OverLimit for a line that is too long.
  std::optional<std::string> read(std::chrono::milliseconds timeout);

  [[nodiscard]] bool exhausted() const { return ended_ && buffer_.empty(); }

 private:
  void fill(std::chrono::milliseconds timeout);

  std::string buffer_;
  bool ended_ = false;
};

}  // namespace arbiter::play
