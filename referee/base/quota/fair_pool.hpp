#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "quota/fair_queue.hpp"

namespace arbiter {

// Threads that serve callers in turn. One connection gets at most a quarter of them, and a quarter
// are kept for tasks that have no caller, which also go first.
class FairPool {
 public:
  using Task = std::function<void()>;  // it must not throw

  explicit FairPool(int threads);
  FairPool(const FairPool&) = delete;
  FairPool& operator=(const FairPool&) = delete;
  ~FairPool() { join(); }

  // False once it is being joined. A task that was accepted will be run.
  bool post(const std::optional<Caller>& caller, Task task);

  // Runs the tasks that are waiting, and ends the threads.
  void join();

 private:
  struct Job {
    std::optional<Caller> caller;
    Task task;
  };

  void work(const std::stop_token& stop);
  std::optional<Job> take();

  int quarter_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  bool closed_ = false;
  std::deque<Task> urgent_;
  FairQueue<Job> waiting_;
  std::vector<Caller> running_;
  std::vector<std::jthread> threads_;
};

}  // namespace arbiter
