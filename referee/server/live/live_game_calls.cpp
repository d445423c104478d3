// What other threads ask of a table.
#include "errors/catch_error.hpp"
#include "game/time_control.hpp"
#include "game/views.hpp"
#include "live/live_game.hpp"

namespace arbiter {
namespace {

v1::SeatRecord taken_by(const Newcomer& newcomer, v1::SeatRecord seat) {
  if (!newcomer.name.empty()) seat.set_name(newcomer.name);
  if (newcomer.kind == v1::SEAT_KIND_UNSPECIFIED) return seat;
  seat.set_kind(newcomer.kind);
  *seat.mutable_clock() =
      newcomer.kind == v1::SEAT_KIND_PERSON ? newcomer.clock : program_clock(newcomer.clock);
  return seat;
}

}  // namespace

bool LiveGame::access(std::string seat_token, GameAction action, Store::Done done) {
  return post(
      [this, seat_token = std::move(seat_token), action = std::move(action), arrival = now()] {
        const Viewer viewer = admit(seat_token);
        // Once the table is closed, nothing more of it is stored.
        std::optional<Game> copy;
        action({closed_ ? copy.emplace(record()) : game_, viewer, timing(arrival),
                [&](bool with_scene) { return view(viewer, with_scene); }, is_live()});
        if (copy && copy->record().sequence() != record().sequence()) {
          throw Error(Error::Refused, "the game has just been suspended; try again");
        }
      },
      std::move(done));
}

bool LiveGame::join(Newcomer newcomer, std::function<void(const v1::Ticket&)> seated,
                    Store::Done done) {
  return post(
      [this, newcomer = std::move(newcomer), seated = std::move(seated)] {
        if (record().status() != v1::STATUS_WAITING) {
          throw Error(Error::Refused, "the game has no open seat");
        }
        const v1::Ticket ticket = tokens_.redeem(newcomer.invitation);
        tokens_changed_ = true;
        const Seat seat{ticket.seat()};
        game_.replace_seat(seat, taken_by(newcomer, game_.seat(seat)));
        presence_.called(seat, now());
        begin_if_complete();
        seated(ticket);
      },
      std::move(done));
}

bool LiveGame::watch(std::string seat_token, Watcher watcher, std::stop_token stop) {
  const auto added = std::make_shared<Watcher>(std::move(watcher));
  const auto task = [this, seat_token = std::move(seat_token), added, stop = std::move(stop)] {
    added->viewer = admit(seat_token);
    if (added->viewer) presence_.watches(*added->viewer);
    followed_ = true;
    publish_changes();
    if (!closed_) {
      const auto leave = [this, added] { post([this, added] { unwatch(added); }, nullptr); };
      watchers_.emplace(added, std::make_unique<OnStop>(stop, leave));
    }
    if (!is_live() && !closed_) return;  // `close` is about to tell everyone
    when_stored([first = broadcast({added})](const auto& failure) { first.deliver(failure); });
  };
  return post(task, [added](const std::optional<Error>& failure) {
    if (failure) added->end(failure);
  });
}

bool LiveGame::interrupt(const std::string& reason) {
  return post(
      [this, reason] {
        if (is_live()) game_.interrupt(reason, timing(now()).charged);
      },
      nullptr);
}

v1::GameSummary LiveGame::summary() const {
  const std::scoped_lock lock(summary_mutex_);
  return summary_;
}

bool LiveGame::post(std::function<void()> task, Store::Done done) {
  return inbox_.post([this, task = std::move(task), done = std::move(done)] {
    sample_clock();  // or the short waits for a core in a flood of calls would add up to a stall
    const auto failure = catch_error(task);
    publish_changes();
    if (done && failure) done(failure);
    if (done && !failure) when_stored(done);
  });
}

Viewer LiveGame::admit(const std::string& seat_token) {
  const Viewer viewer = tokens_.identify(seat_token);
  if (!viewer) return viewer;
  if (presence_.is_away(*viewer) && is_live()) game_.annotate();
  presence_.called(*viewer, now());
  begin_if_complete();
  return viewer;
}

void LiveGame::unwatch(const WatcherHandle& watcher) {
  if (watchers_.erase(watcher) == 0 || !watcher->viewer || !is_live()) return;
  const bool held = game_.is_playing() ? !record().casual() : !settings_.queued;
  presence_.stops_watching(*watcher->viewer, now(), held);
  if (presence_.is_away(*watcher->viewer)) game_.annotate();
  if (counts_absence()) handle_absences();
}

v1::GameView LiveGame::view(Viewer viewer, bool with_scene) const {
  v1::GameView made =
      make_view(game_, viewer, with_scene, is_live() ? timing(now()).charged : Duration{});
  for (Seat seat; is_live() && seat.index < made.seats_size(); ++seat.index) {
    made.mutable_seats(seat.index)->set_open(tokens_.is_open(seat));
    made.mutable_seats(seat.index)->set_away(tokens_.is_taken(seat) && presence_.is_away(seat));
  }
  return made;
}

}  // namespace arbiter
