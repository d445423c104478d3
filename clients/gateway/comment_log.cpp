#include "gateway/comment_log.hpp"

#include <arbiter/text.hpp>

#include "log/log.hpp"

namespace arbiter::gateway {

void CommentLog::write(const std::string& address, std::string_view comment, course::Instant now) {
  constexpr int max_per_address = 60;
  constexpr int max_total = 600;
  constexpr std::size_t max_bytes = 200;
  if (now >= minute_ends_) {
    minute_ends_ = now + std::chrono::minutes(1);
    per_address_.clear();
    total_ = 0;
  }
  if (total_ == max_total || trim(comment).empty()) return;
  int& count = per_address_[address];
  if (count == max_per_address) return;
  log_info("telnet client {} comments: {}", address, trim(comment).substr(0, max_bytes));
  if (++count == max_per_address) log_info("dropping comments from {} for up to a minute", address);
  if (++total_ == max_total) log_info("dropping all telnet comments for up to a minute");
}

}  // namespace arbiter::gateway
