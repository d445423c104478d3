#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include <arbiter/plugin.h>

#include "sandbox/host/protocol.hpp"
#include "sandbox/host/turn_clock.hpp"
#include "sandbox/host/turn_report.hpp"

namespace arbiter::host {

// How long a player should think, so as to leave time for the rest of the game.
Duration fair_share(const Ask& turn);

// What a plugin can call, and what it has said during one call to it.
class Services {
 public:
  Services();

  [[nodiscard]] const ArbiterHost* table() const { return &table_; }
  [[nodiscard]] static const ArbiterScoreSink* score_sink();

  // `share` is the time after which should_stop is true.
  void begin_call(Duration share = Duration::max());

  // The failure if there was one, or else the move if one is due. Valid until the next call.
  Report outcome(bool move_due);

 private:
  static void answer(void* context, ArbiterText move);
  static void best_so_far(void* context, ArbiterText move);
  static std::int32_t should_stop(void* context);
  static void fail(void* context, ArbiterText reason);
  static std::int64_t time_used_us(void* context);
  static const ArbiterRules* rules(void* context);
  static void report_figure(void* context, ArbiterText name, double value);
  static void report_line(void* context, const ArbiterText* moves, std::uint64_t count);

  ArbiterHost table_;
  bool has_rules_;  // known before a plugin can open a file under that descriptor's number
  TurnClock clock_;
  std::atomic<Duration> share_ = Duration::max();
  std::mutex mutex_;
  std::optional<std::string> move_;
  std::optional<std::string> best_;
  std::optional<std::string> failure_;
  TurnReport report_;
  bool best_has_report_ = true;  // nothing has been reported since the last Best
};

}  // namespace arbiter::host
