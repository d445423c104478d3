#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>

namespace arbiter {

// Runs each task on a thread of its own. Destroying the group waits for them all.
class ThreadGroup {
 public:
  ThreadGroup() = default;
  ThreadGroup(const ThreadGroup&) = delete;
  ThreadGroup& operator=(const ThreadGroup&) = delete;
  ~ThreadGroup() { wait(); }

  // `task` must not throw. Throws Error::OverLimit if the system gives no thread.
  void run(std::function<void()> task);

  void wait();
  [[nodiscard]] int size() const;

 private:
  mutable std::mutex mutex_;
  std::condition_variable ended_;
  int running_ = 0;
  std::thread last_ended_;  // each thread joins the one that ended before it
};

// Calls `task` with 0, 1, ... `count` - 1, on up to `threads` threads. Once a call has thrown, no
// more are begun, and its Error is thrown here.
void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

}  // namespace arbiter
