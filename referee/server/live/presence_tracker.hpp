#pragma once

#include <algorithm>
#include <vector>

#include <arbiter/seat.hpp>

#include "time/clock.hpp"

namespace arbiter {

// Which callers are present. A seat's holder is present while it watches, and for `hold` after each
// call.
class PresenceTracker {
 public:
  // How often the referee must sample the clock while anyone is due, to notice a stall.
  static constexpr Duration poll_interval = std::chrono::milliseconds(250);

  // `one_holder`: one caller has all the seats that move through gRPC.
  PresenceTracker(int seats, bool one_holder, Duration hold)
      : holders_(seats), one_holder_(one_holder), hold_(hold) {}

  // Waits for a holder who has yet to come back.
  void expect(Seat seat, Instant when) { holder(seat) = {.due = when + hold_, .away = true}; }

  void called(Seat seat, Instant when) {
    Holder& found = holder(seat);
    found.last_call = when;
    found.away = false;
    if (found.streams == 0) found.due = when + hold_;
  }

  void watches(Seat seat) {
    Holder& found = holder(seat);
    found = {.streams = found.streams + 1};
  }

  // Without `held`, the holder is gone at once, unless it has just called and so may be about to
  // watch again, as a page does that is being reloaded.
  void stops_watching(Seat seat, Instant when, bool held) {
    Holder& found = holder(seat);
    if (--found.streams > 0) return;
    found.away = true;
    found.due = held ? when + hold_ : std::max(when, found.last_call + std::chrono::seconds(2));
  }

  // Gives all who are not watching their full time again.
  void renew(Instant when) {
    for (Holder& each : holders_) each.due = each.due == Instant::max() ? each.due : when + hold_;
  }

  // Nobody can reach a referee that is stalled, so nobody counts as absent during a stall.
  void sample(Instant when) {
    if (when - last_sample_ > 2 * poll_interval) renew(when);
    last_sample_ = when;
  }

  [[nodiscard]] bool is_away(Seat seat) const { return holders_[index(seat)].away; }

  // When the next holder will be taken to have gone.
  [[nodiscard]] Instant next_due() const {
    return std::ranges::min(holders_, {}, &Holder::due).due;
  }

  // As of the last sample.
  [[nodiscard]] bool has_gone(Seat seat) const { return holders_[index(seat)].due <= last_sample_; }

 private:
  struct Holder {
    int streams = 0;
    Instant last_call{};
    Instant due = Instant::max();
    bool away = false;
  };

  [[nodiscard]] std::size_t index(Seat seat) const { return one_holder_ ? 0 : seat.index; }
  Holder& holder(Seat seat) { return holders_[index(seat)]; }

  std::vector<Holder> holders_;
  bool one_holder_;
  Duration hold_;
  Instant last_sample_;
};

}  // namespace arbiter
