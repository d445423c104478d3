#pragma once

#include <chrono>
#include <functional>

namespace arbiter::web {

// The one thread on which all of the bridge runs. Once the bridge has gone, work is dropped.
class EventLoop {
 public:
  EventLoop() = default;
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  virtual ~EventLoop() = default;

  // From any thread. Runs in the order given.
  virtual void post(std::function<void()> work) = 0;

  // From the loop's own thread.
  virtual void after(std::chrono::milliseconds delay, std::function<void()> work) = 0;
};

}  // namespace arbiter::web
