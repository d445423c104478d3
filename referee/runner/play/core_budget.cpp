#include "play/core_budget.hpp"

#include <algorithm>

namespace arbiter {

// Giving back and queueing happen under one lock, or less urgent work would slip in between two
// games of a job.
bool CoreBudget::Claim::wait_for_core(const std::stop_token& stop) {
  std::unique_lock lock(budget_.mutex_);
  Kind& kind = budget_.kind(priority_);
  kind.queue.push_back(this);
  set_held(false);
  const auto may_start = [&] { return kind.queue.front() == this && budget_.has_room(kind); };
  bool granted = may_start();
  while (!granted && !stop.stop_requested()) {
    // Nothing wakes us when a game under way becomes a slow one.
    granted = budget_.changed_.wait_for(lock, stop, budget_.slow_game_ / 10, may_start);
  }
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
  std::vector<Instant>& times = budget_.kind(priority_).held;
  if (held_) times.erase(std::ranges::find(times, held_since_));
  if (held) held_since_ = times.emplace_back(now());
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
  std::ptrdiff_t taken = std::ssize(asking.held);
  for (const Kind* urgent = kinds_.data(); urgent != &asking; ++urgent) {
    taken += std::ssize(urgent->held) + std::ssize(urgent->queue);
  }
  if (asking.held.empty() || taken < cores_) return true;
  const bool is_visitor = &asking == &kinds_.back();
  return is_visitor && now() - asking.held.back() >= slow_game_;
}

}  // namespace arbiter
