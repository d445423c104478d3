#include "quota/fair_pool.hpp"

#include <algorithm>
#include <utility>

namespace arbiter {

FairPool::FairPool(int threads) : quarter_(threads / 4) {
  for (int thread = 0; thread < threads; ++thread) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

bool FairPool::post(const std::optional<Caller>& caller, Task task) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return false;
  if (caller) {
    waiting_.push(*caller, {caller, std::move(task)});
  } else {
    urgent_.push_back(std::move(task));
  }
  posted_.notify_one();
  return true;
}

void FairPool::join() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  lock.unlock();
  threads_.clear();
}

void FairPool::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::optional<Job> job;
  while (posted_.wait(lock, stop, [&] { return (job = take()).has_value(); })) {
    // This thread may have passed over a task that its last one was holding up.
    if (waiting_.size() > 0) posted_.notify_one();
    lock.unlock();
    std::exchange(job->task, nullptr)();
    lock.lock();
    if (job->caller) running_.erase(std::ranges::find(running_, *job->caller));
  }
}

std::optional<FairPool::Job> FairPool::take() {
  if (!urgent_.empty()) {
    Job job{std::nullopt, std::move(urgent_.front())};
    urgent_.pop_front();
    return job;
  }
  if (std::ssize(running_) >= 3 * quarter_) return std::nullopt;
  auto job = waiting_.pop(
      [&](const Caller& caller) { return std::ranges::count(running_, caller) < quarter_; });
  if (job) running_.push_back(*job->caller);
  return job;
}

}  // namespace arbiter
