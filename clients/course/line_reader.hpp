#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/time.hpp"

namespace arbiter::course {

inline constexpr std::size_t default_max_line_bytes = 1024;

struct Line {
  std::string text;
  bool too_long = false;  // then there is no text
  bool bare_nul = false;  // ended by a NUL that follows no CR or LF
};

// Cuts text into lines at CR, LF or NUL, with erasures applied and escape sequences dropped.
// Empty lines are left out. A line is reported as soon as it is too long, and the rest is skipped.
class LineReader {
 public:
  explicit LineReader(std::size_t max_line_bytes = default_max_line_bytes)
      : max_bytes_(max_line_bytes) {}

  // `text` is what one read brought.
  std::vector<Line> feed(std::string_view text, Instant now);

  // When the text that has no ending yet will have been followed by enough silence.
  [[nodiscard]] Instant deadline() const { return deadline_; }

  // For a reader that has stopped reading, and so cannot tell whether there is silence.
  void restart_silence(Instant now);

  // That text, once the deadline has passed, if it `is_complete` and was not typed a key at a time.
  std::optional<Line> take_after_silence(Instant now, bool (*is_complete)(std::string_view));

  // That text in any case, for the end of the input.
  std::optional<Line> take_rest();

 private:
  enum class Escape : std::uint8_t { None, Started, Sequence };

  void edit(char c);

  std::size_t max_bytes_;
  std::string text_;
  std::size_t bytes_ = 0;  // that went into this line, and in how many reads
  std::size_t reads_ = 0;
  Escape escape_ = Escape::None;
  Instant deadline_ = never;
};

}  // namespace arbiter::course
