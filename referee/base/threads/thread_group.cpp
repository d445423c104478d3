#include "threads/thread_group.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include <arbiter/error.hpp>

#include "errors/catch_error.hpp"

namespace arbiter {

void ThreadGroup::run(std::function<void()> task) {
  const auto self = std::make_shared<std::thread>();
  const std::scoped_lock lock(mutex_);
  try {
    *self = std::thread([this, self, task = std::move(task)]() mutable {
      std::exchange(task, nullptr)();
      std::unique_lock ending(mutex_);
      std::thread earlier = std::exchange(last_ended_, std::move(*self));
      --running_;
      ended_.notify_all();
      ending.unlock();
      if (earlier.joinable()) earlier.join();
    });
  } catch (const std::system_error& error) {
    throw Error(Error::OverLimit, std::string("cannot start a thread: ") + error.what());
  }
  ++running_;
}

void ThreadGroup::wait() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [&] { return running_ == 0; });
  if (last_ended_.joinable()) last_ended_.join();
}

int ThreadGroup::size() const {
  const std::scoped_lock lock(mutex_);
  return running_;
}

void run_in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::optional<Error> failure;
  ThreadGroup group;
  for (int thread = 0; thread < threads; ++thread) {
    group.run([&] {
      const auto error = catch_error([&] {
        for (auto index = next++; index < count && !failed; index = next++) task(index);
      });
      if (error && !failed.exchange(true)) failure = error;
    });
  }
  group.wait();
  if (failure) throw Error(*failure);
}

}  // namespace arbiter
