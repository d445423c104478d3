#include "sandbox/host/services.hpp"

#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <fcntl.h>

#include <arbiter/detail/abi.hpp>

#include "sandbox/fair_share.hpp"
#include "sandbox/host/reporter.hpp"
#include "sandbox/host/watched_rules.hpp"

namespace arbiter::host {
namespace {

std::string_view clipped(ArbiterText text) {
  constexpr std::size_t longest = 1000;
  return detail::text(text).substr(0, longest);
}

void log_line(void* /*context*/, ArbiterText line) {
  const std::string whole = std::string(detail::text(line)) + '\n';
  std::ignore = std::fwrite(whole.data(), 1, whole.size(), stdout);
}

void add_score(void* /*context*/, ArbiterText move, double score, std::int32_t exact) {
  report(Score{clipped(move), score, exact != 0});
}

// A library that cannot be loaded ends the host, since the plugin would take the game for one with
// secrets.
const ArbiterRules* load_rules() {
  if (const ArbiterRules* rules = load_watched_rules()) return rules;
  const std::string reason = std::string("cannot load the game's rules: ") + ::dlerror();
  reply(Failed{reason});
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Duration fair_share(const Ask& turn) {
  const auto limit = [](std::int64_t microseconds) {
    return microseconds == ARBITER_UNLIMITED ? std::nullopt : std::optional(Duration(microseconds));
  };
  return arbiter::fair_share(limit(turn.time_left_us), Duration(turn.increment_us),
                             limit(turn.move_limit_us));
}

Services::Services()
    : table_{sizeof(ArbiterHost), this,  answer,        best_so_far, should_stop, log_line, fail,
             time_used_us,        rules, report_figure, report_line},
      has_rules_(::fcntl(rules_descriptor, F_GETFD) >= 0) {}

const ArbiterScoreSink* Services::score_sink() {
  static constexpr ArbiterScoreSink sink{sizeof(ArbiterScoreSink), nullptr, add_score};
  return &sink;
}

void Services::begin_call(Duration share) {
  const std::scoped_lock lock(mutex_);
  share_.store(share, std::memory_order_relaxed);
  clock_.start();
  move_ = best_ = failure_ = std::nullopt;
  report_.clear();
}

Report Services::outcome(bool move_due) {
  const std::scoped_lock lock(mutex_);
  if (failure_) return thrown(*failure_);
  if (!move_due) return Done{};
  if (!move_) return Failed{"returned without giving a move"};
  return Move{*move_, report_.text()};
}

void Services::answer(void* context, ArbiterText move) {
  auto& self = *static_cast<Services*>(context);
  const std::scoped_lock lock(self.mutex_);
  self.move_ = clipped(move);
}

void Services::best_so_far(void* context, ArbiterText move) {
  auto& self = *static_cast<Services*>(context);
  const std::scoped_lock lock(self.mutex_);
  if (self.best_ == clipped(move) && self.best_has_report_) return;
  self.best_has_report_ = true;
  report(Best{self.best_.emplace(clipped(move)), self.report_.text()});
}

void Services::report_figure(void* context, ArbiterText name, double value) {
  auto& self = *static_cast<Services*>(context);
  const std::scoped_lock lock(self.mutex_);
  self.report_.set_figure(detail::text(name), value);
  self.best_has_report_ = false;
}

void Services::report_line(void* context, const ArbiterText* moves, std::uint64_t count) {
  auto& self = *static_cast<Services*>(context);
  const std::scoped_lock lock(self.mutex_);
  self.report_.set_line({moves, count});
  self.best_has_report_ = false;
}

std::int32_t Services::should_stop(void* context) {
  auto& self = *static_cast<Services*>(context);
  if (self.clock_.used() < self.share_.load()) return 0;
  self.share_ = Duration{};  // the answer stays yes, even if the estimate is lowered a little
  return 1;
}

std::int64_t Services::time_used_us(void* context) {
  return static_cast<Services*>(context)->clock_.used().count();
}

// The library stays loaded until the host ends. A host is never given another game's.
const ArbiterRules* Services::rules(void* context) {
  if (!static_cast<Services*>(context)->has_rules_) return nullptr;
  static const ArbiterRules* const loaded = load_rules();
  return loaded;
}

void Services::fail(void* context, ArbiterText reason) {
  auto& self = *static_cast<Services*>(context);
  // Copying the text takes memory, of which there may be none.
  if (std::holds_alternative<OutOfMemory>(thrown(clipped(reason)))) report(OutOfMemory{});
  trace_failure();
  const std::scoped_lock lock(self.mutex_);
  self.failure_ = clipped(reason);
}

}  // namespace arbiter::host
