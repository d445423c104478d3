#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace arbiter {

// Runs each task on a thread of its own. Destroying the crew waits for them all.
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

}  // namespace arbiter
