#pragma once

#include <map>
#include <string>
#include <string_view>

#include "course/time.hpp"

namespace arbiter::gateway {

// Writes clients' comments to the log. Each minute it takes only so many from one address, so
// that one client cannot use up the log's own limit.
class CommentLog {
 public:
  void write(const std::string& address, std::string_view comment, course::Instant now);

 private:
  course::Instant minute_ends_{};
  std::map<std::string, int> per_address_;
};

}  // namespace arbiter::gateway
