#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include <arbiter/plugin.h>

#include "sandbox/host/protocol.hpp"
#include "time/clock.hpp"

namespace arbiter::host {

// How long a player should think, so as to leave time for the rest of the game.
Duration fair_share(const Ask& turn);

// What a plugin can call, and what it has said during one call to it.
class Services {
 public:
  Services();

  [[nodiscard]] const ArbiterHost* table() const { return &table_; }
  [[nodiscard]] static const ArbiterScoreSink* score_sink();

  void begin_call(Instant stop_at = Instant::max());

  // The failure if there was one, or else the move if one is due. Valid until the next call.
  Report outcome(bool move_due);

 private:
  static void answer(void* context, ArbiterText move);
  static void best_so_far(void* context, ArbiterText move);
  static std::int32_t should_stop(void* context);
  static void fail(void* context, ArbiterText reason);

  ArbiterHost table_;
  std::atomic<Instant> stop_at_ = Instant::max();
  std::mutex mutex_;
  std::optional<std::string> move_;
  std::optional<std::string> best_;
  std::optional<std::string> failure_;
};

}  // namespace arbiter::host
