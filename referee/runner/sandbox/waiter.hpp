#pragma once

#include <span>

#include <poll.h>

#include "time/clock.hpp"

namespace arbiter {

// How an agent blocks, so that the game's thread can do other work meanwhile.
class Waiter {
 public:
  Waiter() = default;
  Waiter(const Waiter&) = delete;
  Waiter& operator=(const Waiter&) = delete;
  virtual ~Waiter() = default;

  // Polls the descriptors until one is ready, which its `revents` then shows, or until the
  // deadline. Returns false only if none was ready when it looked after the deadline. Throws
  // Error::Cancelled if the answer is no longer wanted; the agent is then destroyed.
  virtual bool wait(std::span<pollfd> descriptors, Instant deadline) = 0;
};

// Waits, and does nothing else meanwhile.
class PlainWaiter final : public Waiter {
 public:
  bool wait(std::span<pollfd> descriptors, Instant deadline) override;
};

}  // namespace arbiter
