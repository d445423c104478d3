#include "running/inbox.hpp"

#include <algorithm>
#include <utility>

#include <boost/container/small_vector.hpp>
#include <sys/eventfd.h>

#include "sandbox/waiter.hpp"

namespace arbiter {

bool Inbox::post(Task task) {
  std::unique_lock lock(mutex_);
  if (closed_) return false;
  if (wakeup_ && tasks_.empty()) ::eventfd_write(wakeup_.get(), 1);
  tasks_.push_back(std::move(task));
  if (wake_ && wake_()) wake_ = nullptr;
  lock.unlock();
  posted_.notify_one();
  return true;
}

bool Inbox::wait(std::span<pollfd> descriptors, Instant deadline) {
  if (!wakeup_) {
    std::unique_lock lock(mutex_);
    if (descriptors.empty()) {
      posted_.wait_until(lock, std::min(deadline, now() + std::chrono::hours(24)),
                         [&] { return !tasks_.empty(); });
      run_tasks(lock);
      return false;
    }
    wakeup_ = Descriptor(::eventfd(tasks_.empty() ? 0 : 1, EFD_CLOEXEC | EFD_NONBLOCK));
    if (!wakeup_) throw system_failure("cannot wait for a player");
  }
  boost::container::small_vector<pollfd, 8> all{{.fd = wakeup_.get(), .events = POLLIN}};
  all.insert(all.end(), descriptors.begin(), descriptors.end());
  const std::span theirs(all.data() + 1, descriptors.size());
  PlainWaiter().wait({all.data(), all.size()}, deadline);
  if (all.front().revents != 0) {
    std::unique_lock lock(mutex_);
    run_tasks(lock);
  }
  std::ranges::copy(theirs, descriptors.begin());
  return std::ranges::any_of(theirs, [](const pollfd& one) { return one.revents != 0; });
}

void Inbox::release_descriptor() {
  const std::scoped_lock lock(mutex_);
  wakeup_ = Descriptor();
}

bool Inbox::park(std::function<bool()> wake) {
  const std::scoped_lock lock(mutex_);
  if (!tasks_.empty()) return false;
  wake_ = std::move(wake);
  return true;
}

void Inbox::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  wakeup_ = Descriptor();
  run_tasks(lock);
}

void Inbox::run_tasks(std::unique_lock<std::mutex>& lock) {
  eventfd_t count = 0;
  if (wakeup_ && !tasks_.empty()) ::eventfd_read(wakeup_.get(), &count);
  const auto tasks = std::exchange(tasks_, {});
  lock.unlock();
  for (const Task& task : tasks) task();
}

}  // namespace arbiter
