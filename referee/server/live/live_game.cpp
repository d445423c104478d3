#include "live/live_game.hpp"

#include <algorithm>

#include "errors/catch_error.hpp"
#include "game/interruption.hpp"
#include "game/time_control.hpp"
#include "system/resources.hpp"
#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

// A move that was sent in time may still be on its way to the game's thread.
constexpr Duration move_in_flight = std::chrono::milliseconds(100);

template <typename Predicate>
Viewer find_seat(const v1::GameRecord& record, const Predicate& holds) {
  for (Seat seat; seat.index < record.seats_size(); ++seat.index) {
    if (holds(seat)) return seat;
  }
  return std::nullopt;
}

v1::SeatRecord taken_by(const Newcomer& newcomer, v1::SeatRecord seat) {
  if (!newcomer.name.empty()) seat.set_name(newcomer.name);
  if (newcomer.kind == v1::SEAT_KIND_UNSPECIFIED) return seat;
  seat.set_kind(newcomer.kind);
  *seat.mutable_clock() =
      newcomer.kind == v1::SEAT_KIND_PERSON ? newcomer.clock : program_clock(newcomer.clock);
  return seat;
}

}  // namespace

LiveGame::LiveGame(const RulesRegistry& registry, v1::GameRecord record, SeatTokens tokens,
                   Store& store, CoreBudget& cores, const GameLimits& limits,
                   const LiveGameSettings& settings)
    : RunningGame(registry, std::move(record), store),
      tokens_(std::move(tokens)),
      open_seat_timeout_(limits.open_seat),
      settings_(settings),
      presence_(this->record().seats_size(), this->record().casual(), limits.seat_hold),
      core_(cores, has_callers(this->record()) ? Priority::LiveGame : Priority::VisitorJob,
            settings.caller.value_or(Caller{})) {
  for (Seat seat; seat.index < this->record().seats_size(); ++seat.index) {
    if (!tokens_.is_taken(seat)) continue;
    presence_.expect(seat, settings.clock());
    if (!settings.gathering) presence_.called(seat, settings.clock());
  }
}

// A visitor's share.

void LiveGame::take_room(VisitorQuotas& quotas, std::span<const PlayerHandle> players) {
  const auto make_room = [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->interrupt("The referee needed room for other games");
  };
  const auto cannot_restart = [](const PlayerHandle& player) {
    return player && (player->facts().only_seat || !player->facts().takes_openings);
  };
  if (std::ranges::none_of(players, cannot_restart)) {
    residents_ = &quotas.residents;
    can_share_hosts_ =
        has_callers(record()) && std::ranges::all_of(players, [](const PlayerHandle& player) {
          return !player || player->facts().shipped;
        });
  } else if (has_callers(record())) {
    unparkable_ =
        quotas.unparkable_games.take(*settings_.caller, make_room, now() + idle_before_play);
    residence_ = quotas.residents.take();
  }
  if (has_callers(record())) {
    place_ = quotas.games.take(*settings_.caller, make_room, now() + idle_before_play);
  } else {
    place_ = quotas.unattended_games.take(*settings_.caller, make_room);
  }
  memory_ = quotas.memory.take(*settings_.caller, make_room, Instant::max(), 0);
}

// On a crowded referee, a game that waits for a caller gives back its players' processes, and if no
// clock runs, its thread. The players are started again for their next move, as after a resume.
bool LiveGame::must_give_back(Seat seat) {
  if (residents_ == nullptr || residence_) return false;
  if (!has_agents_ && !can_park(seat)) return false;
  residence_ = residents_->take();
  return !residence_;
}

bool LiveGame::shares_hosts() const {
  return can_share_hosts_ && !residence_ && residents_->is_full();
}

bool LiveGame::can_park(Seat seat) {
  return !game().budget(seat).allowance() && presence_.next_due() == Instant::max();
}

bool LiveGame::park(std::function<bool()> wake) {
  has_agents_ = false;
  memory_mb_.clear();
  memory_->resize(0);
  inbox().release_descriptor();
  const auto failure = catch_error([&] {
    publish_changes();
    poll({}, now());
  });
  if (failure) failed(*failure);
  const auto seat = game().to_move();
  return game().is_playing() && game().seat(*seat).kind() != v1::SEAT_KIND_HOSTED &&
         can_park(*seat) && inbox().park(std::move(wake));
}

void LiveGame::set_idle_at(Instant when) {
  if (!place_) return;
  place_->set_idle_at(when);
  memory_->set_idle_at(when);
  if (unparkable_) unparkable_->set_idle_at(when);
}

bool LiveGame::waits_for_cores() const { return settings_.caller && has_callers(record()); }

// Gathering the players.

void LiveGame::begin() {
  const Instant deadline = read_clock() + open_seat_timeout_;
  begin_if_complete();
  if (record().sequence() == 0) game().annotate();  // watchers are sent only the views after 0
  while (record().status() == v1::STATUS_WAITING) {
    const Duration left = deadline - read_clock();
    if (left <= Duration{}) return game().interrupt("Nobody came to play", {});
    poll({}, now() + left);
  }
}

void LiveGame::begin_if_complete() {
  const auto is_missing = [&](Seat seat) {
    return tokens_.is_open(seat) || (!settings_.queued && presence_.is_away(seat));
  };
  if (record().status() != v1::STATUS_WAITING || find_seat(record(), is_missing)) return;
  presence_.renew(read_clock());
  RunningGame::begin();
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
        game().replace_seat(seat, taken_by(newcomer, game().seat(seat)));
        presence_.called(seat, sample_clock());
        begin_if_complete();
        seated(ticket);
      },
      std::move(done));
}

// The clock is sampled at every call. Otherwise a flood of calls would leave a long gap between
// two samples, which would be taken for a stall of the referee and not be charged.
Viewer LiveGame::admit(const std::string& seat_token) {
  const Instant when = sample_clock();
  const Viewer viewer = tokens_.identify(seat_token);
  if (!viewer) return viewer;
  if (presence_.is_away(*viewer) && is_live()) game().annotate();
  presence_.called(*viewer, when);
  begin_if_complete();
  return viewer;
}

// Turns and their clocks.

void LiveGame::before_move() {
  RunningGame::before_move();
  if (!waits_for_cores()) return core_.take_now();
  set_idle_at(Instant::max());
  has_agents_ = true;
  core_.ask([this] { post([] {}, nullptr); });
  while (!core_.is_held()) {
    poll({}, Instant::max());
    require_same_turn();
  }
}

// With no room for what the player now holds, this throws, and so suspends the game.
void LiveGame::after_thinking(Seat seat, const SeatAgent& agent) {
  if (waits_for_cores()) core_.release();
  if (!memory_) return;
  memory_mb_[seat] = private_memory_mb(agent.pid());
  std::int64_t total = 0;
  for (const auto& [each, megabytes] : memory_mb_) total += megabytes;
  memory_->resize(total);
}

// Returns after any task, since that may have changed whose turn it is.
bool LiveGame::await_move(Seat seat) {
  core_.release();
  if (const auto last = std::exchange(awaited_turn_, record().turn()); last != awaited_turn_) {
    set_idle_at(now() + (last < 0 ? idle_before_play : idle_during_play));
  }
  if (must_give_back(seat)) return false;
  const auto allowed = game().budget(seat).allowance();
  if (!allowed) {
    poll({}, Instant::max());
    return true;
  }
  const Duration used = time_used();
  const bool late = used > *allowed + move_in_flight;
  const std::int64_t turn = record().turn();
  poll({}, now() + (late ? Duration{} : Stopwatch::poll_interval));
  if (late && game().is_playing() && record().turn() == turn) {
    game().forfeit(seat, out_of_time(used, *allowed));
  }
  return true;
}

void LiveGame::publish_changes() {
  if (!is_live()) {
    core_.release();
    place_ = memory_ = unparkable_ = nullptr;
    residence_ = nullptr;
  }
  if (game().is_playing() && timed_turn_ != record().turn()) {
    timed_turn_ = record().turn();
    const Seat seat = game().state().mover().seat;
    stopwatch_ = nullptr;
    if (game().seat(seat).kind() != v1::SEAT_KIND_HOSTED) {
      stopwatch_ = std::make_shared<Stopwatch>(Stopwatch::Sample{read_clock(), thread_cpu_time()},
                                               game().budget(seat).allowance().has_value());
    }
  }
  RunningGame::publish_changes();
}

// A caller's clock starts only when its turn has been stored and sent.
void LiveGame::save(Store::Change change, Store::Done done) {
  if (std::exchange(tokens_changed_, false)) {
    change = [change, id = record().id(), hashes = tokens_.hashes()](Database& database) {
      change(database);
      save_token_hashes(database, id, hashes);
    };
  }
  if (stopwatch_) {
    done = [tell = std::move(done), stopwatch = stopwatch_,
            clock = settings_.clock](const std::optional<Error>& failure) {
      tell(failure);
      stopwatch->told(clock());
    };
  }
  RunningGame::save(std::move(change), std::move(done));
}

// A long time between two samples is how the referee learns that it was stalled.
Instant LiveGame::sample_clock() {
  const Instant when = read_clock();
  presence_.sample(when);
  if (stopwatch_) stopwatch_->sample({when, thread_cpu_time()});
  return when;
}

Timing LiveGame::timing(Instant when) const {
  return stopwatch_ ? stopwatch_->read(when) : Timing{};
}

// Who is there.

bool LiveGame::poll(std::span<pollfd> descriptors, Instant deadline) {
  const Instant due = counts_absence() ? presence_.next_due() : Instant::max();
  if (due != Instant::max()) {
    const Duration pause = std::min(due - read_clock(), PresenceTracker::poll_interval);
    deadline = std::min(deadline, now() + pause);
  }
  const bool thinks = core_.is_held() && waits_for_cores();
  if (thinks) deadline = std::min(deadline, now() + std::chrono::seconds(1));
  const bool ready = RunningGame::poll(descriptors, deadline);
  sample_clock();
  if (thinks && core_.is_overdue()) interrupt("Its player thought for long while others waited");
  if (due != Instant::max()) handle_absences();
  return ready;
}

void LiveGame::set_watching(Seat seat, bool watching) {
  if (watching) return presence_.watches(seat);
  if (!is_live()) return;
  const bool held = game().is_playing() ? !record().casual() : !settings_.queued;
  presence_.stops_watching(seat, sample_clock(), held);
  if (presence_.is_away(seat)) game().annotate();
  if (counts_absence()) handle_absences();
}

// Both ends of an invitation may go away, since the game does not begin without them.
bool LiveGame::counts_absence() const {
  return record().status() == v1::STATUS_PLAYING || settings_.queued || settings_.gathering;
}

// Call it just after sample_clock.
void LiveGame::handle_absences() {
  const Viewer gone = find_seat(
      record(), [&](Seat seat) { return tokens_.is_taken(seat) && presence_.has_gone(seat); });
  if (!gone || !is_live()) return;
  if (game().is_playing() && !record().casual()) {
    game().resign(*gone, "dropped out");
  } else if (settings_.queued && !game().is_playing()) {
    game().interrupt(display_name(game(), *gone) + " left the queue", {});
  } else {
    game().leave(*gone, time_used());
  }
}

v1::GameView LiveGame::view(Viewer viewer, bool with_scene, int moves_left_out) const {
  v1::GameView made = RunningGame::view(viewer, with_scene, moves_left_out);
  for (Seat seat; is_live() && seat.index < made.seats_size(); ++seat.index) {
    made.mutable_seats(seat.index)->set_open(tokens_.is_open(seat));
    made.mutable_seats(seat.index)->set_away(tokens_.is_taken(seat) && presence_.is_away(seat));
  }
  return made;
}

}  // namespace arbiter
