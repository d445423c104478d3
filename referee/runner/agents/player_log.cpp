#include "agents/player_log.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <arbiter/text.hpp>

namespace arbiter {

void PlayerLog::add(std::string_view bytes) {
  tail_ += bytes;
  lines_ += std::ranges::count(bytes, '\n');
  if (tail_.size() <= 2 * cap_) return;
  tail_.erase(0, tail_.size() - cap_);
  cut_ = true;
}

void PlayerLog::add_line(std::string_view line) {
  end_line();
  add(std::string(line) + '\n');
}

bool PlayerLog::read_from(Descriptor& pipe) {
  constexpr std::size_t pipe_size = 65536;
  std::array<char, pipe_size> block;
  const ssize_t size = ::read(pipe.get(), block.data(), block.size());
  if (size == 0) pipe = {};
  if (size <= 0) return false;
  add({block.data(), static_cast<std::size_t>(size)});
  return static_cast<std::size_t>(size) > pipe_size / 2;
}

std::int64_t PlayerLog::end_line() {
  if (!tail_.empty() && !tail_.ends_with('\n')) add("\n");
  return lines_;
}

std::string_view PlayerLog::last_lines(std::int64_t count) const {
  std::size_t start = tail_.size();
  for (; count > 0 && start > 0; --count) start = start < 2 ? 0 : tail_.rfind('\n', start - 2) + 1;
  return std::string_view(tail_).substr(start);
}

std::string PlayerLog::take() {
  lines_ = 0;
  constexpr std::string_view notice = "[earlier output is left out]\n";
  std::string text = printable(std::exchange(tail_, {}), "\n\t");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (!std::exchange(cut_, false) && text.size() <= cap_) return text;
  if (cap_ <= notice.size()) return {};
  std::size_t start = text.size() - std::min(text.size(), cap_ - notice.size());
  while (start < text.size() && (text[start] & 0xc0) == 0x80) ++start;  // not within a character
  return std::string(notice) + text.substr(start);
}

std::string with_last_line(const std::string& reason, const std::string& log) {
  const auto lines = split(log, "\n");
  return lines.empty() ? reason : reason + "; it last printed " + quote(lines.back());
}

}  // namespace arbiter
