#include "play/core_budget.hpp"

#include <algorithm>
#include <condition_variable>

namespace arbiter {
namespace {

constexpr int live_claims_per_core = 4;

}  // namespace

// Giving back and queueing happen under one lock, or less urgent work would slip in between two
// games of a job.
void CoreBudget::Claim::ask(std::function<void()> wake) {
  const std::scoped_lock lock(budget_.mutex_);
  let_go();
  budget_.kind(priority_).queue.push(caller_, this);
  state_ = State::Queued;
  budget_.grant();
  if (!is_held()) wake_ = std::move(wake);
}

bool CoreBudget::Claim::wait_for_core(const std::stop_token& stop) {
  std::condition_variable_any granted;
  ask([&granted] { granted.notify_one(); });
  std::unique_lock lock(budget_.mutex_);
  while (!is_held() && !stop.stop_requested()) {
    // Nothing tells us when a game under way becomes a slow one.
    granted.wait_for(lock, stop, budget_.slow_game_ / 10, [&] { return is_held(); });
    budget_.grant();
  }
  if (is_held()) return true;
  let_go();
  budget_.grant();
  return false;
}

void CoreBudget::Claim::take_now() {
  if (is_held()) return;
  const std::scoped_lock lock(budget_.mutex_);
  let_go();
  hold();
}

void CoreBudget::Claim::release() {
  if (state_ == State::Empty) return;
  const std::scoped_lock lock(budget_.mutex_);
  let_go();
  budget_.grant();
}

bool CoreBudget::Claim::is_awaited() const {
  const std::scoped_lock lock(budget_.mutex_);
  return budget_.kind(priority_).queue.size() > 0;
}

bool CoreBudget::Claim::is_overdue() const {
  if (!is_held() || now() - held_since_ < budget_.slow_game_) return false;
  const std::scoped_lock lock(budget_.mutex_);
  return budget_.kind(Priority::LiveGame).queue.size() > 0 && !budget_.has_room(Priority::LiveGame);
}

void CoreBudget::Claim::hold() {
  budget_.kind(priority_).held.push_back(this);
  held_since_ = now();
  state_ = State::Held;
  if (wake_) std::exchange(wake_, nullptr)();
}

void CoreBudget::Claim::let_go() {
  Kind& kind = budget_.kind(priority_);
  if (state_ == State::Queued) kind.queue.erase(caller_, this);
  std::erase(kind.held, this);
  wake_ = nullptr;
  state_ = State::Empty;
}

int CoreBudget::waiting() const {
  const std::scoped_lock lock(mutex_);
  std::size_t count = 0;
  for (const Kind& each : kinds_) count += each.queue.size();
  return static_cast<int>(count);
}

// More urgent work that is still waiting counts as if it had its core.
bool CoreBudget::has_room(Priority priority) {
  const Kind& asking = kind(priority);
  std::ptrdiff_t taken = std::ssize(asking.held);
  if (priority == Priority::LiveGame) return taken < live_claims_per_core * cores_;
  if (taken == 0 || (priority == Priority::OperatorJob && taken < cores_ / 2)) return true;
  for (const Kind* urgent = kinds_.data(); urgent != &asking; ++urgent) {
    taken += std::ssize(urgent->held) + std::ssize(urgent->queue);
  }
  return taken < cores_ || (priority == Priority::VisitorJob &&
                            now() - asking.held.back()->held_since_ >= slow_game_);
}

void CoreBudget::grant() {
  for (std::size_t index = 0; index < kinds_.size(); ++index) {
    const auto priority = static_cast<Priority>(index);
    Kind& each = kind(priority);
    const auto may_go = [&](const Caller& caller) {
      return priority != Priority::LiveGame ||
             std::ranges::count(each.held, caller, &Claim::caller_) < cores_;
    };
    while (each.queue.size() > 0 && has_room(priority)) {
      const auto next = each.queue.pop(may_go);
      if (!next) break;
      (*next)->hold();
    }
  }
}

}  // namespace arbiter
