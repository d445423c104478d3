#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include <sys/eventfd.h>

#include "files/descriptor.hpp"
#include "sandbox/waiter.hpp"

namespace arbiter {

// Tasks from any thread for one thread, which polls `descriptor`.
class Inbox {
 public:
  using Task = std::function<void()>;

  Inbox() : wakeup_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!wakeup_) throw system_failure("cannot open a game");
  }

  [[nodiscard]] int descriptor() const { return wakeup_.get(); }

  // False once it is closed. A task that was accepted will be run.
  bool post(Task task) {
    const std::scoped_lock lock(mutex_);
    if (closed_) return false;
    if (tasks_.empty()) ::eventfd_write(wakeup_.get(), 1);
    tasks_.push_back(std::move(task));
    return true;
  }

  void run_tasks() {
    std::unique_lock lock(mutex_);
    eventfd_t count = 0;
    if (!tasks_.empty()) ::eventfd_read(wakeup_.get(), &count);
    const auto tasks = std::exchange(tasks_, {});
    lock.unlock();
    for (const Task& task : tasks) task();
  }

  // Runs the tasks that are left.
  void close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    lock.unlock();
    run_tasks();
    wakeup_ = Descriptor();
  }

 private:
  Descriptor wakeup_;
  std::mutex mutex_;
  std::vector<Task> tasks_;
  bool closed_ = false;
};

}  // namespace arbiter
