#include "sandbox/time_meter.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>

#include "game/time_control.hpp"

namespace arbiter {
namespace {

using namespace std::chrono_literals;

// Time off the CPU below this is taken for our own handling, which saves reading /proc.
constexpr Duration negligible = 250us;
// The referee wakes this often, so as to notice when it has been stopped.
constexpr Duration longest_wait = 200ms;
constexpr Duration stall = 50ms;
// Counting a player's sleeps costs as much as judging a move, so it is left out for one that keeps
// answering at once. The first two answers are to loading and creating it.
constexpr Duration instant = 1ms;
constexpr int instant_answers_counted = 3;
// A player is looked at after this long, and then each time that its task has lasted twice as long.
// So short a timer is costly to set, and is left out for a plugin whose last answer came at once.
constexpr Duration first_sample = 3ms;
constexpr Duration longest_between_samples = 20ms;

}  // namespace

void TimeMeter::count_sleeps() {
  if (instant_answers_ < instant_answers_counted) sleeps_before_ = usage_.sleeps();
}

void TimeMeter::start(std::optional<Duration> allowance) {
  allowance_ = allowance.value_or(longest_time);
  excused_ = absent_ = seen_asleep_ = {};
  stalled_ = expired_ = lost_a_thread_ = has_unknown_waits_ = false;
  was_seen_asleep_ = was_seen_stopped_ = false;
  cpu_when_last_seen_.reset();
  // After a quick answer the reading is left as it was, which can only be to the player's good.
  if (kind_ == Kind::Program && !was_quick_) own_wait_before_ = own_wait_for_a_core();
  started_ = now();
}

void TimeMeter::handed_over() {
  slept_ = due_ = woke_ = now();
  excused_ = absent_ = woke_ - started_;
  check_at_ = woke_ + allowance_;
  const bool is_quick_plugin = kind_ == Kind::Plugin && was_quick_;
  sample_at_ = woke_ + (is_quick_plugin ? longest_between_samples : first_sample);
}

bool TimeMeter::wait(Waiter& waiter, std::span<pollfd> descriptors, Instant until) {
  while (true) {
    // Whatever stopped the referee may have stopped the player too.
    if (stalled_) excuse_last_wait();
    // Past the end we poll once more, for an answer that came while we were measuring.
    if (expired_) return false;
    if (woke_ >= check_at_) {
      const Duration left = time_left();
      expired_ = left < Duration{};
      check_at_ = now() + (expired_ ? Duration{} : std::max(left, negligible));
    }
    slept_ = woke_;
    due_ =
        std::min({check_at_, slept_ + longest_wait, std::max(std::min(until, sample_at_), slept_)});
    const bool ready = waiter.wait(descriptors, due_);
    woke_ = now();
    stalled_ = woke_ - due_ > stall;
    if (stalled_) absent_ += woke_ - slept_;
    if (!ready && woke_ >= sample_at_) sample_sleep(descriptors);
    if (ready || (woke_ >= until && !expired_)) return true;
  }
}

void TimeMeter::excuse_last_wait() {
  woke_ = now();
  if (stalled_ || woke_ - slept_ > negligible) excused_ += woke_ - slept_;
  slept_ = woke_;
  stalled_ = false;
}

void TimeMeter::excuse_measuring() {
  if (!stalled_) slept_ = woke_;
  excuse_last_wait();
}

// The player may run while we look, and may then be waiting for us, so its CPU time and its
// descriptors are read again afterwards.
void TimeMeter::sample_sleep(std::span<pollfd> descriptors) {
  const Duration cpu = usage_.cpu();
  const bool was_idle = std::exchange(cpu_when_last_seen_, cpu) == cpu;
  if ((was_idle || !was_seen_asleep_ || stalled_) && look() == ProcessUsage::State::Asleep &&
      usage_.cpu() == cpu && !PlainWaiter().wait(descriptors, Instant{})) {
    was_seen_asleep_ = true;
    if (was_idle) seen_asleep_ += sample_interval_;
  }
  const Instant sampled = now();
  sample_interval_ = std::min(sampled - started_, longest_between_samples);
  sample_at_ = sampled + sample_interval_;
}

// The kernel does not say for how long a process was stopped.
ProcessUsage::State TimeMeter::look() {
  const ProcessUsage::State state = usage_.state();
  if (state == ProcessUsage::State::Stopped) was_seen_stopped_ = has_unknown_waits_ = true;
  return state;
}

Duration TimeMeter::excused() const {
  if (kind_ == Kind::Plugin) return excused_;
  return excused_ + std::max(own_wait_for_a_core() - own_wait_before_, Duration{});
}

void TimeMeter::thread_is_ending() {
  usage_.waited_for_a_core();
  lost_a_thread_ = true;
}

Duration TimeMeter::time_left() {
  // Any stall since `woke_` is yet to be excused.
  const Duration wall = woke_ - started_;
  const Duration before_backstop = backstop() - (wall - absent_);
  Duration charged = std::min(usage_.cpu() - cpu_before_ + seen_asleep_, wall);
  if (charged <= allowance_ && !has_unknown_waits_) {
    const ProcessUsage::State state = look();
    if (state == ProcessUsage::State::Blocked) has_unknown_waits_ = true;
    if (state == ProcessUsage::State::Asleep) {
      charged = std::max(charged, wall - excused() - (usage_.waited_for_a_core() - waited_before_));
    }
  }
  if (was_seen_stopped_ && charged <= allowance_ && before_backstop < Duration{}) {
    throw Error(Error::Failed, "a player's process was stopped from outside for too long");
  }
  return std::min(allowance_ - charged, before_backstop);
}

Duration TimeMeter::backstop() const { return 10 * allowance_ + 10s; }

// The sleep in which it waits for its next task has not ended, and so does not count.
bool TimeMeter::stayed_awake() const {
  const auto sleeps = sleeps_before_ ? usage_.sleeps() : std::nullopt;
  return sleeps && sleeps->ended <= sleeps_before_->begun;
}

Timing TimeMeter::stop(Instant end, bool alone) {
  if (stalled_ && end > due_) excuse_last_wait();
  const Duration cpu = usage_.cpu() - cpu_before_;
  cpu_before_ += cpu;
  instant_answers_ = cpu < instant ? instant_answers_ + 1 : 0;
  const Duration wall = std::max(now() - started_, Duration{});
  const Duration taken = std::clamp(end - started_, Duration{}, wall);
  Duration charged = std::min(cpu + seen_asleep_, alone ? wall : taken);
  was_quick_ = wall < instant;
  if (taken - charged > negligible) {
    const Duration waited = usage_.waited_for_a_core(alone) - waited_before_;
    waited_before_ += waited;
    const Duration with_sleep = taken - excused() - waited;
    const bool knows_all_waits = !lost_a_thread_ && !has_unknown_waits_;
    const bool may_have_slept = kind_ == Kind::Plugin || was_seen_asleep_;
    if (with_sleep > charged && knows_all_waits && may_have_slept && !(alone && stayed_awake()))
      charged = with_sleep;
  }
  sleeps_before_.reset();
  return {.charged = charged, .wall = wall, .cpu = cpu, .delay = wall - charged};
}

std::string TimeMeter::describe_overrun(const Timing& timing) const {
  if (timing.charged <= allowance_ && timing.wall > backstop()) {
    return fmt::format("gave no answer in {} of wall time, with {} on its clock",
                       format_rounded_up(timing.wall), format_rounded_down(allowance_));
  }
  return fmt::format("ran out of time: it used {} and had {}",
                     format_rounded_up(std::max(timing.charged, allowance_ + 1us)),
                     format_rounded_down(allowance_));
}

}  // namespace arbiter
