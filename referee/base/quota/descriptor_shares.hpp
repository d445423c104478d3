#pragma once

#include <algorithm>
#include <cstdint>

#include "files/descriptor.hpp"
#include "system/resources.hpp"

namespace arbiter {

// How a server divides its limit on open files, so that visitors cannot use them up. What is left
// over is for the database and the operator.
struct DescriptorShares {
  std::int64_t games;            // that keep their hosted player while a caller is to move
  std::int64_t connections;      // to gRPC, and as many to the web page
  std::int64_t new_connections;  // to gRPC, which have made no call yet
  std::int64_t telnet_connections;

  // A game takes four descriptors, so all but telnet take seven shares. Telnet has one more share,
  // and most of what a high limit adds.
  static DescriptorShares of_this_process() {
    const auto limit = static_cast<std::int64_t>(std::min<rlim_t>(descriptor_limit(), 1 << 24));
    const std::int64_t wanted =
        std::max<std::int64_t>(std::min<std::int64_t>(limit / 8, 2048), 96 + 16 * core_count());
    const std::int64_t room = limit - std::min(wanted, limit / 2);
    const std::int64_t share =
        std::max({std::min<std::int64_t>(room / 8, 1024), room / 16, std::int64_t{1}});
    return {.games = std::min<std::int64_t>(share, 4096),
            .connections = share,
            .new_connections = share,
            .telnet_connections = std::max(room - 7 * share, share)};
  }
};

}  // namespace arbiter
