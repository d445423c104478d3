#include "sandbox/host/turn_clock.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <sys/resource.h>
#include <sys/single_threaded.h>

#include "time/cpu_time.hpp"

namespace arbiter::host {
namespace {

using namespace std::chrono_literals;

constexpr Duration sample_interval = 1ms;
// The kernel adds up the CPU time of threads on other cores only at each of its ticks.
constexpr Duration margin_for_threads = 10ms;

Duration process_cpu_time() { return cpu_time(CLOCK_PROCESS_CPUTIME_ID).value_or(Duration{}); }

// Whether this thread has stayed awake since it last asked. False the first time.
bool has_stayed_awake() {
  thread_local std::optional<long> sleeps;
  rusage usage{};
  ::getrusage(RUSAGE_THREAD, &usage);
  return std::exchange(sleeps, usage.ru_nvcsw) == usage.ru_nvcsw;
}

}  // namespace

void TurnClock::start() {
  const std::scoped_lock lock(mutex_);
  if (was_asked_) {
    has_stayed_awake();
    cpu_at_start_ = cpu_at_sample_ = process_cpu_time();
  }
  waited_ = {};
  started_ = sampled_ = now();
  origin_.store(started_, std::memory_order_relaxed);
  next_sample_.store(was_asked_ ? started_ + sample_interval : started_, std::memory_order_relaxed);
}

Duration TurnClock::used() {
  // The time is read first, so that losing the core during this call adds nothing.
  const Instant time = now();
  if (time >= next_sample_.load()) sample();
  return std::max(time - origin_.load(), Duration{});
}

void TurnClock::sample() {
  const std::scoped_lock lock(mutex_);
  const Instant time = now();
  const Duration cpu = process_cpu_time();
  if (!std::exchange(was_asked_, true)) cpu_at_start_ = cpu_at_sample_ = cpu - (time - started_);
  const Duration off_cpu = (time - sampled_) - (cpu - cpu_at_sample_);
  if (has_stayed_awake()) waited_ += std::max(off_cpu, Duration{});
  sampled_ = time;
  cpu_at_sample_ = cpu;

  const Duration wall = time - started_;
  const Duration margin = __libc_single_threaded != 0 ? Duration{} : margin_for_threads;
  // However busy the machine, the referee waits only ten times the allowance and ten seconds.
  const Duration charged = std::max({wall - waited_, cpu - cpu_at_start_, (wall - 5s) / 10});
  origin_ = time - std::min(charged + margin, wall);
  next_sample_ = time + sample_interval;
}

}  // namespace arbiter::host
