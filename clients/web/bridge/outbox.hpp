#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "web/bridge/referee_proxy.hpp"

namespace arbiter::web {

// The frames that wait for one socket. A reader that falls behind gets only the newest state.
class Outbox {
 public:
  static constexpr int max_states = 16;  // for one call
  static constexpr std::size_t max_bytes = std::size_t{8} << 20U;

  void push(CallId id, const Reply& reply) {
    const auto outdated = [id](const Entry& entry) {
      return entry.id == id && entry.reply.kind == Reply::State;
    };
    if (reply.kind == Reply::State && std::ranges::count_if(entries_, outdated) >= max_states) {
      std::erase_if(entries_, outdated);
    }
    entries_.push_back({id, reply});
  }

  std::optional<std::string> pop() {
    if (entries_.empty()) return std::nullopt;
    std::string frame = std::to_string(entries_.front().id) + " " + *entries_.front().reply.text;
    entries_.pop_front();
    return frame;
  }

  [[nodiscard]] bool overflows() const {
    constexpr std::size_t max_frames = 1024;
    std::size_t bytes = 0;
    for (const Entry& entry : entries_) bytes += entry.reply.text->size();
    return entries_.size() > max_frames || bytes > max_bytes;
  }

 private:
  struct Entry {
    CallId id;
    Reply reply;
  };

  std::deque<Entry> entries_;
};

}  // namespace arbiter::web
