// The game's own thread: gathering the players and asking them for their moves.
#include "live/live_game.hpp"

#include <array>

#include "errors/catch_error.hpp"
#include "game/interruption.hpp"
#include "game/status.hpp"
#include "game/views.hpp"
#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

// A move that was sent in time may still be on its way to the game's thread.
constexpr Duration move_in_flight = std::chrono::milliseconds(100);

template <typename Predicate>
Viewer find_seat(const Game& game, const Predicate& holds) {
  for (Seat seat; seat.index < game.record().seats_size(); ++seat.index) {
    if (holds(seat)) return seat;
  }
  return std::nullopt;
}

}  // namespace

LiveGame::LiveGame(GamePlan plan, SeatTokens tokens, Store& store, const LiveGameSettings& settings)
    : game_(std::move(plan.record)),
      tokens_(std::move(tokens)),
      store_(store),
      settings_(settings),
      agents_(std::move(plan.players), settings.pool),
      presence_(record().seats_size(), record().casual(), settings.limits.seat_hold),
      followed_(has_callers(record())),
      stored_sequence_(followed_ ? record().sequence() : -1),
      summary_(summarize(record())) {
  for (Seat seat; seat.index < record().seats_size(); ++seat.index) {
    if (!tokens_.is_taken(seat)) continue;
    presence_.expect(seat, now());
    if (!settings.gathering) presence_.called(seat, now());
  }
}

void LiveGame::play() {
  const auto failure = catch_error([&] {
    gather();
    while (game_.is_playing()) play_turn();
  });
  if (failure && is_live()) {
    game_.interrupt(std::string("The referee failed: ") + failure->what(), timing(now()).charged);
  }
}

void LiveGame::gather() {
  const Instant deadline = now() + settings_.limits.open_seat;
  begin_if_complete();
  if (record().sequence() == 0) game_.annotate();  // watchers are sent only the views after 0
  while (record().status() == v1::STATUS_WAITING) {
    if (now() >= deadline) return game_.interrupt("Nobody came to play", {});
    poll({}, deadline);
  }
}

void LiveGame::begin_if_complete() {
  const auto is_missing = [&](Seat seat) {
    return tokens_.is_open(seat) || (settings_.gathering && presence_.is_away(seat));
  };
  if (record().status() != v1::STATUS_WAITING || find_seat(game_, is_missing)) return;
  presence_.renew(now());
  if (record().started_ms() == 0) game_.annotate().set_started_ms(calendar_ms());
  game_.begin();
  publish_changes();
}

void LiveGame::play_turn() {
  const Seat seat = game_.state().mover().seat;
  if (game_.seat(seat).kind() != v1::SEAT_KIND_HOSTED) return await_caller(seat);
  keep_pace_with_store();
  asked_turn_ = record().turn();
  try {
    const Answer answer = agents_.ask(game_, *this);
    game_.judge(answer);
  } catch (const Error& error) {
    if (error.kind() != Error::Cancelled) throw;
  }
  publish_changes();
}

// Returns after any task, since that may have changed whose turn it is.
void LiveGame::await_caller(Seat seat) {
  const auto allowed = game_.budget(seat).allowance();
  if (!allowed) {
    poll({}, Instant::max());
    return;
  }
  if (const Duration used = timing(now()).charged; used > *allowed + move_in_flight) {
    const std::int64_t turn = record().turn();
    inbox_.run_tasks();
    if (game_.is_playing() && record().turn() == turn)
      game_.forfeit(seat, out_of_time(used, *allowed));
    return;
  }
  poll({}, now() + Stopwatch::poll_interval);
}

bool LiveGame::wait(std::span<pollfd> descriptors, Instant deadline) {
  while (true) {
    const bool past_deadline = now() >= deadline;
    const bool ready = poll(descriptors, deadline);
    if (!game_.is_playing() || record().turn() != asked_turn_) {
      throw Error(Error::Cancelled, "the turn has passed");
    }
    if (ready || past_deadline) return ready;
  }
}

// Waits once, for a descriptor, a task, an absentee's time or the deadline.
bool LiveGame::poll(std::span<pollfd> descriptors, Instant deadline) {
  std::array<pollfd, 5> all{{{.fd = inbox_.descriptor(), .events = POLLIN}}};
  const auto theirs = std::span(all).subspan(1, descriptors.size());
  std::ranges::copy(descriptors, theirs.begin());
  const Instant due = counts_absence() ? presence_.next_due() : Instant::max();
  const Instant wake = due == Instant::max()
                           ? deadline
                           : std::min({deadline, due, now() + PresenceTracker::poll_interval});

  PlainWaiter().wait(std::span(all).first(1 + descriptors.size()), wake);
  sample_clock();
  if (all.front().revents != 0) inbox_.run_tasks();
  if (due != Instant::max()) handle_absences();

  std::ranges::copy(theirs, descriptors.begin());
  return std::ranges::any_of(theirs, [](const pollfd& one) { return one.revents != 0; });
}

// A long time between two looks is how the referee learns that it stood still.
Instant LiveGame::sample_clock() {
  const Instant when = now();
  presence_.looked(when);
  if (stopwatch_) stopwatch_->looked({when, thread_cpu_time()});
  return when;
}

// Whoever sent an invitation may go away until it is taken up.
bool LiveGame::counts_absence() const {
  return followed_ && (game_.is_playing() || settings_.queued || settings_.gathering);
}

void LiveGame::handle_absences() {
  const Instant when = sample_clock();
  const Viewer gone = find_seat(
      game_, [&](Seat seat) { return tokens_.is_taken(seat) && presence_.has_gone(seat, when); });
  if (!gone || !is_live()) return;
  if (game_.is_playing() && !record().casual()) {
    game_.resign(*gone, "dropped out");
  } else {
    game_.leave(*gone, timing(when).charged);
  }
}

bool LiveGame::is_live() const { return arbiter::is_live(record().status()); }

Timing LiveGame::timing(Instant when) const {
  return stopwatch_ ? stopwatch_->read(when) : Timing{};
}

}  // namespace arbiter
