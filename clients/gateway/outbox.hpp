#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "course/time.hpp"

namespace arbiter::gateway {

using course::Instant;
using course::never;

// What is to be sent to a client, and where one write must end and the next begin.
class Outbox {
 public:
  void add(std::string_view text);
  // Goes ahead of all that waits.
  void add_urgent(std::string_view bytes) { urgent_ += bytes; }

  // What follows gets a write of its own, a little after the one before.
  void pause();
  // All that follows goes in one write, after `release`.
  void hold() { holding_ = true; }
  void release();

  // The next write, or nothing if it is too soon. Follow each with `written`.
  std::string take(Instant now);
  void written(Instant now) { last_write_ = now; }

  // When `take` will have something.
  [[nodiscard]] Instant deadline() const;
  // In bytes.
  [[nodiscard]] std::size_t size() const;

 private:
  struct Write {
    std::string text;
    bool after_pause = false;
  };

  std::string urgent_;
  std::deque<Write> writes_;
  std::string held_;
  bool holding_ = false;
  Instant last_write_{};
};

}  // namespace arbiter::gateway
