#include "gateway/comment_log.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "log/log.hpp"

namespace arbiter::gateway {
namespace {

// The gateway sends a name's key in a comment, and a client may well send that line back.
std::string without_keys(std::string text) {
  constexpr std::size_t key_digits = 32;
  constexpr const char* digits = "0123456789abcdefABCDEF";
  for (std::size_t start = text.find_first_of(digits); start != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(digits, start), text.size());
    if (end - start >= key_digits) text.replace(start, end - start, end - start, '*');
    start = text.find_first_of(digits, end);
  }
  return text;
}

}  // namespace

void CommentLog::write(const std::string& address, std::string_view comment, course::Instant now) {
  constexpr int max_per_address = 60;
  constexpr std::size_t max_bytes = 200;
  if (now >= minute_ends_) {
    minute_ends_ = now + std::chrono::minutes(1);
    per_address_.clear();
  }
  if (trim(comment).empty()) return;
  int& count = per_address_[address];
  if (count == max_per_address) return;
  log_info("telnet client {} comments: {}", address,
           without_keys(std::string(trim(comment))).substr(0, max_bytes));
  if (++count == max_per_address) log_info("dropping comments from {} for up to a minute", address);
}

}  // namespace arbiter::gateway
