#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include <poll.h>

#include "files/descriptor.hpp"
#include "time/clock.hpp"

namespace arbiter {

// Tasks from any thread, for the one thread that owns the inbox.
class Inbox {
 public:
  using Task = std::function<void()>;

  // False once it is closed. A task that was accepted will be run.
  bool post(Task task);

  // Waits for a task, the deadline or one of the descriptors, and runs the tasks that have
  // come. Returns whether a descriptor is ready.
  bool wait(std::span<pollfd> descriptors, Instant deadline);

  // Closes the descriptor that it needs only for waiting on others.
  void release_descriptor();

  // Gives up the inbox, unless a task is waiting. The next `post` calls `wake`, which finds it a
  // new owner and returns true. If it cannot, the one after that tries again.
  bool park(std::function<bool()> wake);

  // Runs the tasks that are left.
  void close();

 private:
  void run_tasks(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable posted_;
  Descriptor wakeup_;  // if open, it stands in for `posted_`
  std::vector<Task> tasks_;
  std::function<bool()> wake_;
  bool closed_ = false;
};

}  // namespace arbiter
