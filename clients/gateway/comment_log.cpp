#include "gateway/comment_log.hpp"

#include <arbiter/text.hpp>

#include "log/log.hpp"

namespace arbiter::gateway {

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
  log_info("telnet client {} comments: {}", address, trim(comment).substr(0, max_bytes));
  if (++count == max_per_address) log_info("dropping comments from {} for up to a minute", address);
}

}  // namespace arbiter::gateway
