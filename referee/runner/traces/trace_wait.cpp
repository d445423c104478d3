#include "traces/trace_wait.hpp"

#include <csignal>
#include <utility>

#include "sandbox/trace_protocol.hpp"

namespace arbiter::traces {
namespace {

using namespace std::chrono_literals;

constexpr Duration cpu_for_a_trace = 500ms;
constexpr Duration longest_wait_for_a_trace = 10s;
constexpr int max_looks_asleep = 4;
constexpr int max_threads_asked = 16;

}  // namespace

TraceWait::TraceWait(const TraceBuffer& buffer, ProcessUsage& usage, LimitWatch* limits,
                     Listen listen)
    : buffer_(&buffer),
      usage_(&usage),
      limits_(limits),
      listen_(std::move(listen)),
      cpu_at_start_(usage.cpu()),
      deadline_(now() + longest_wait_for_a_trace),
      next_look_(now() + LimitWatch::interval) {}

bool TraceWait::await_trace(int ended) {
  looks_asleep_ = 0;
  while (buffer_->traces_ended() <= ended) {
    if (!listen_(next_look_) || (now() >= next_look_ && !may_go_on())) return false;
  }
  return true;
}

void TraceWait::ask_each_thread() {
  int asked = 0;
  for (const auto& [process, thread] : usage_->threads_that_catch(trace_signal)) {
    const int ended = buffer_->traces_ended();
    if (::tgkill(process, thread, trace_signal) != 0) continue;
    const bool was_silent = !await_trace(ended);
    // One that sleeps may have been about to end, which says nothing of the others.
    if (++asked == max_threads_asked || (was_silent && looks_asleep_ < max_looks_asleep)) return;
  }
}

bool TraceWait::may_go_on() {
  next_look_ = now() + LimitWatch::interval;
  if (now() > deadline_ || usage_->cpu() - cpu_at_start_ > cpu_for_a_trace ||
      (limits_ != nullptr && limits_->check(*usage_))) {
    return false;
  }
  looks_asleep_ = usage_->state() == ProcessUsage::State::Asleep ? looks_asleep_ + 1 : 0;
  return looks_asleep_ < max_looks_asleep;
}

}  // namespace arbiter::traces
