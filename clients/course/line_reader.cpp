#include "course/line_reader.hpp"

#include <utility>

namespace arbiter::course {
namespace {

constexpr std::chrono::milliseconds enough_silence(100);

}  // namespace

std::vector<Line> LineReader::feed(std::string_view text, Instant now) {
  std::vector<Line> lines;
  for (const char c : text) {
    if (c == '\r' || c == '\n' || c == '\0') {
      if (auto line = take_rest()) {
        line->bare_nul = c == '\0';
        lines.push_back(std::move(*line));
      }
    } else if (++bytes_ <= max_bytes_) {
      edit(c);
    } else if (bytes_ == max_bytes_ + 1) {
      text_.clear();
      lines.push_back({.too_long = true});
    }
  }
  if (!text.empty() && bytes_ > 0) {
    ++reads_;
    const bool typed = text_.size() < 2 * reads_;
    deadline_ = typed ? never : now + enough_silence;
  }
  return lines;
}

void LineReader::restart_silence(Instant now) {
  if (deadline_ != never) deadline_ = now + enough_silence;
}

std::optional<Line> LineReader::take_after_silence(Instant now,
                                                   bool (*is_complete)(std::string_view)) {
  if (now < deadline_) return std::nullopt;
  deadline_ = never;
  return is_complete(text_) ? take_rest() : std::nullopt;
}

std::optional<Line> LineReader::take_rest() {
  std::string text = std::move(text_);
  *this = LineReader(max_bytes_);
  if (text.empty()) return std::nullopt;
  return Line{std::move(text)};
}

void LineReader::edit(char c) {
  if (c == '\x1b') {
    escape_ = Escape::Started;
  } else if (escape_ == Escape::Started) {
    escape_ = c == '[' || c == 'O' ? Escape::Sequence : Escape::None;
  } else if (escape_ == Escape::Sequence) {
    const bool parameter = c >= ' ' && c < '@';
    if (!parameter) escape_ = Escape::None;
  } else if (c == '\b' || c == '\x7f') {
    while (text_.size() > 1 && (text_.back() & 0xc0) == 0x80) text_.pop_back();  // UTF-8
    if (!text_.empty()) text_.pop_back();
  } else if (c == '\x15') {
    text_.clear();
  } else {
    text_ += c;
  }
}

}  // namespace arbiter::course
