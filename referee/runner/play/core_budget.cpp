#include "play/core_budget.hpp"

namespace arbiter {

// Giving back and queueing happen under one lock, or less urgent work would slip in between two
// games of a job.
bool CoreBudget::Claim::wait_for_core(const std::stop_token& stop) {
  std::unique_lock lock(budget_.mutex_);
  Kind& kind = budget_.kind(priority_);
  kind.queue.push_back(this);
  set_held(false);
  const bool granted = budget_.changed_.wait(
      lock, stop, [&] { return kind.queue.front() == this && budget_.has_room(kind); });
  std::erase(kind.queue, this);
  set_held(granted);
  return granted;
}

void CoreBudget::Claim::take_now() {
  if (held_) return;
  const std::scoped_lock lock(budget_.mutex_);
  set_held(true);
}

void CoreBudget::Claim::release() {
  if (!held_) return;
  const std::scoped_lock lock(budget_.mutex_);
  set_held(false);
}

void CoreBudget::Claim::set_held(bool held) {
  budget_.kind(priority_).held += static_cast<int>(held) - static_cast<int>(held_);
  held_ = held;
  budget_.changed_.notify_all();
}

int CoreBudget::waiting() const {
  const std::scoped_lock lock(mutex_);
  std::size_t count = 0;
  for (const Kind& each : kinds_) count += each.queue.size();
  return static_cast<int>(count);
}

// More urgent work that is still waiting counts as if it had its core.
bool CoreBudget::has_room(const Kind& asking) const {
  std::ptrdiff_t taken = asking.held;
  for (const Kind* urgent = kinds_.data(); urgent != &asking; ++urgent) {
    taken += urgent->held + std::ssize(urgent->queue);
  }
  return asking.held == 0 || taken < cores_;
}

}  // namespace arbiter
