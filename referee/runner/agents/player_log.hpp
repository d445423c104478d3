#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "files/descriptor.hpp"

namespace arbiter {

// Keeps the end of what a player prints.
class PlayerLog {
 public:
  explicit PlayerLog(std::size_t cap) : cap_(cap) {}

  void add(std::string_view bytes);

  // Adds it as a line of its own, after ending any line that the player has left unfinished.
  void add_line(std::string_view line);

  // Reads what the pipe holds now, and closes it at its end. True if the writer may have
  // been blocked on it.
  bool read_from(Descriptor& pipe);

  // See Agent::lines_printed and Agent::end_log_line.
  [[nodiscard]] std::int64_t lines() const { return lines_; }
  std::int64_t end_line();

  // As many of the last `count` lines as are kept, unchecked. Call it after `end_line`.
  [[nodiscard]] std::string_view last_lines(std::int64_t count) const;

  // Printable, at most the cap, and empty the next time.
  std::string take();

 private:
  std::size_t cap_;
  std::string tail_;
  bool cut_ = false;
  std::int64_t lines_ = 0;
};

// "REASON; it last printed '...'", if the log has a line.
std::string with_last_line(const std::string& reason, const std::string& log);

}  // namespace arbiter
