// Shares one resource, such as open games or memory, among callers. While there is room, anyone may
// take up to the limits for one address and one connection. When there is none, room is made by
// dropping another's hold, and the caller is refused only if none may be dropped:
//
// - a hold whose owner has more than the caller would then have;
// - an idle hold, whose owner has no less than the caller has.
//
// Owners at different addresses are compared by what their addresses hold. The largest holder loses
// first, and loses the hold that has been idle for longest. But a busy hold never goes to a
// connection that has more than its own.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>

#include "quota/caller.hpp"
#include "time/clock.hpp"

namespace arbiter {

struct QuotaLimits {
  static constexpr std::int64_t none = std::numeric_limits<std::int32_t>::max();

  std::string name;  // in the metrics
  std::string what;  // follows a number in a message, as "open games"
  std::int64_t total = none;
  std::int64_t per_address = none;
  std::int64_t per_connection = none;
};

// How soon a game or a connection counts as idle if its owner has not begun to play, and if they
// have.
inline constexpr Duration idle_before_play = std::chrono::seconds(5);
inline constexpr Duration idle_during_play = std::chrono::minutes(2);

// Any thread may use it. Its holds may outlive it.
class Quota {
  struct Shares;

 public:
  // Tells an owner to let go. It runs on the thread of whoever needs the room, and must not block.
  using OnDrop = std::function<void()>;

  // Destroying it gives its amount back.
  class Hold {
   public:
    Hold(std::shared_ptr<Shares> shares, Caller caller, OnDrop on_drop, Instant idle_at);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

    // Throws Error::OverLimit, and keeps the amount that it had, if there is no room.
    void resize(std::int64_t amount);

    // When it will count as idle, unless this is called again. Instant::max() for never.
    void set_idle_at(Instant when) { idle_at_ = when; }

    [[nodiscard]] bool is_dropped() const { return dropped_; }

   private:
    friend struct Shares;

    std::shared_ptr<Shares> shares_;
    Caller caller_;
    OnDrop on_drop_;
    std::atomic<Instant> idle_at_;
    std::atomic<bool> dropped_ = false;
    std::int64_t amount_ = 0;
  };

  using Handle = std::shared_ptr<Hold>;

  explicit Quota(QuotaLimits limits);

  // Throws Error::OverLimit, naming the limit.
  [[nodiscard]] Handle take(const Caller& caller, OnDrop on_drop, Instant idle_at = Instant::max(),
                            std::int64_t amount = 1);

 private:
  std::shared_ptr<Shares> shares_;
};

}  // namespace arbiter
