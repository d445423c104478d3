#pragma once

#include <map>
#include <string>
#include <string_view>

#include "course/time.hpp"

namespace arbiter::gateway {

// Writes clients' comments to the log. Each minute it takes only so many from one address, and so
// many in all, so that nobody can fill the operator's disk.
class CommentLog {
 public:
  void write(const std::string& address, std::string_view comment, course::Instant now);

 private:
  course::Instant minute_ends_{};
  std::map<std::string, int> per_address_;
  int total_ = 0;
};

}  // namespace arbiter::gateway
