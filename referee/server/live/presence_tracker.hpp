#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <arbiter/seat.hpp>

#include "time/clock.hpp"

namespace arbiter {

// Who is at the table. A seat's holder is there while it watches, and for `hold` after each call.
class PresenceTracker {
 public:
  // How often the referee must look while anyone is due, so as to notice that it stood still.
  static constexpr Duration poll_interval = std::chrono::milliseconds(250);

  // `one_holder`: one caller has all the seats that move through gRPC.
  PresenceTracker(int seats, bool one_holder, Duration hold)
      : places_(seats), one_holder_(one_holder), hold_(hold) {}

  // Waits for a holder who has yet to come back.
  void expect(Seat seat, Instant when) { place(seat) = {.due = when + hold_, .away = true}; }

  void called(Seat seat, Instant when) {
    Place& found = place(seat);
    found.last_call = when;
    found.away = false;
    if (found.streams == 0) found.due = when + hold_;
  }

  void watches(Seat seat) {
    Place& found = place(seat);
    found = {.streams = found.streams + 1};
  }

  // Without `held`, the holder is gone at once, unless it has just called and so may be about to
  // watch again, as a page does that is being reloaded.
  void stops_watching(Seat seat, Instant when, bool held) {
    Place& found = place(seat);
    if (--found.streams > 0) return;
    found.away = true;
    found.due = held ? when + hold_ : std::max(when, found.last_call + std::chrono::seconds(2));
  }

  // Gives all who are not watching their full time again.
  void renew(Instant when) {
    for (Place& each : places_) each.due = each.due == Instant::max() ? each.due : when + hold_;
  }

  // Nobody could reach a referee that stood still, so nobody was absent meanwhile.
  void looked(Instant when) {
    if (when - last_look_ > 2 * poll_interval) renew(when);
    last_look_ = when;
  }

  [[nodiscard]] bool is_away(Seat seat) const { return places_[index(seat)].away; }

  // When the next holder will be taken to have gone.
  [[nodiscard]] Instant next_due() const { return std::ranges::min(places_, {}, &Place::due).due; }

  [[nodiscard]] bool has_gone(Seat seat, Instant when) const {
    return places_[index(seat)].due <= when;
  }

 private:
  struct Place {
    int streams = 0;
    Instant last_call{};
    Instant due = Instant::max();
    bool away = false;
  };

  [[nodiscard]] std::size_t index(Seat seat) const { return one_holder_ ? 0 : seat.index; }
  Place& place(Seat seat) { return places_[index(seat)]; }

  std::vector<Place> places_;
  bool one_holder_;
  Duration hold_;
  Instant last_look_;
};

}  // namespace arbiter
