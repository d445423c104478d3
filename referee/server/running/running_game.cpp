#include "running/running_game.hpp"

#include <algorithm>

#include "auth/seat_tokens.hpp"
#include "errors/catch_error.hpp"
#include "game/interruption.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "game/views.hpp"
#include "log/log.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

// How long the end of a game that nobody follows may wait, to share a commit with others.
constexpr Duration batch_delay = std::chrono::milliseconds(100);

// Hosted players can move faster than the disk, and each write that waits holds a whole record.
constexpr int max_unawaited_writes = 64;

std::string referee_failed(const Error& cause) {
  return std::string("The referee failed: ") + cause.what();
}

Game game_of(const RulesRegistry& registry, v1::GameRecord record) {
  const Rules& rules = rules_of(registry, record);
  return {rules, std::move(record)};
}

// The seat was shown all of these before it chose its last move.
int moves_known_to(Seat seat, const v1::GameRecord& record) {
  const auto is_own = [&](const v1::MoveRecord& move) {
    return is_chosen(move) && move.seat() == seat.index;
  };
  const auto last = std::find_if(record.moves().rbegin(), record.moves().rend(), is_own);
  return std::max(static_cast<int>(record.moves().rend() - last) - 1, 0);
}

}  // namespace

RunningGame::RunningGame(const RulesRegistry& registry, v1::GameRecord record, Store& store)
    : registry_(registry),
      game_(game_of(registry, std::move(record))),
      store_(store),
      followed_(has_callers(game_.record())),
      stored_sequence_(followed_ ? game_.record().sequence() : -1),
      summary_(summarize(game_.record())) {}

// What the turn loop calls.

void RunningGame::begin() {
  if (record().started_ms() == 0) game_.annotate().set_started_ms(calendar_ms());
  game_.begin();
  publish_changes();
}

void RunningGame::before_move() {
  asked_turn_ = record().turn();
  if (unawaited_writes_ < max_unawaited_writes) return;
  store_.flush();
  unawaited_writes_ = 0;
}

bool RunningGame::after_move(const Answer& /*answer*/) {
  publish_changes();
  return true;
}

void RunningGame::failed(const Error& cause) {
  failure_ = cause;
  interrupt_now(referee_failed(cause));
}

bool RunningGame::wait(std::span<pollfd> descriptors, Instant deadline) {
  while (true) {
    const bool past_deadline = now() >= deadline;
    const bool ready = poll(descriptors, deadline);
    require_same_turn();
    if (ready || past_deadline) return ready;
  }
}

void RunningGame::require_same_turn() const {
  if (!game_.is_playing() || record().turn() != asked_turn_) {
    throw Error(Error::Cancelled, "the turn has passed");
  }
}

bool RunningGame::poll(std::span<pollfd> descriptors, Instant deadline) {
  return inbox_.wait(descriptors, deadline);
}

// What other threads ask for.

bool RunningGame::access(std::string seat_token, GameAction action, Store::Done done) {
  const Instant arrival = read_clock();
  return post(
      [this, seat_token = std::move(seat_token), action = std::move(action), arrival] {
        const Viewer viewer = admit(seat_token);
        // Nothing more is stored once the game is closed, so a late call gets a copy.
        std::optional<Game> copy;
        action({closed_ ? copy.emplace(game_.rules(), record()) : game_, viewer, timing(arrival),
                [&](bool with_scene) { return view(viewer, with_scene, 0); }, is_live()});
        if (copy && copy->record().sequence() != record().sequence()) {
          throw Error(Error::Refused, "the game has just been suspended; try again");
        }
      },
      std::move(done));
}

bool RunningGame::watch(std::string seat_token, Watcher watcher, std::stop_token stop) {
  const auto added = std::make_shared<Watcher>(std::move(watcher));
  const auto unwatch = [this, added] {
    if (watchers_.erase(added) != 0 && added->viewer) set_watching(*added->viewer, false);
  };
  const auto task = [this, token = std::move(seat_token), added, unwatch, stop = std::move(stop)] {
    added->viewer = admit(token);
    if (added->viewer) set_watching(*added->viewer, true);
    followed_ = true;
    publish_changes();
    if (!closed_) {
      const auto leave = [this, unwatch] { post(unwatch, nullptr); };
      watchers_.emplace(added, std::make_unique<OnStop>(stop, leave));
    }
    if (!is_live() && !closed_) return;  // `close` is about to tell everyone
    when_stored([first = first_view(added)](const auto& failure) { first.deliver(failure); });
  };
  return post(task, [added](const std::optional<Error>& failure) {
    if (failure) added->end(failure);
  });
}

bool RunningGame::interrupt(const std::string& reason) {
  return post([this, reason] { interrupt_now(reason); }, nullptr);
}

v1::GameSummary RunningGame::summary() const {
  const std::scoped_lock lock(summary_mutex_);
  return summary_;
}

bool RunningGame::post(std::function<void()> task, Store::Done done) {
  return inbox_.post([this, task = std::move(task), done = std::move(done)] {
    const auto failure = catch_error(task);
    publish_changes();
    if (done && failure) done(failure);
    if (done && !failure) when_stored(done);
  });
}

Viewer RunningGame::admit(const std::string& seat_token) {
  return SeatTokens(TokenHashes{}).identify(seat_token);
}

void RunningGame::interrupt_now(const std::string& reason) {
  if (!is_live()) return;
  log_info("game {} was interrupted. {}", record().id(), reason);
  game_.interrupt(reason, time_used());
}

bool RunningGame::is_live() const { return arbiter::is_live(record().status()); }

v1::GameView RunningGame::view(Viewer viewer, bool with_scene, int moves_left_out) const {
  return make_view(game_, viewer, with_scene, is_live() ? time_used() : Duration{}, moves_left_out);
}

// Storing, and then telling.

void RunningGame::publish_changes() {
  game_.void_if_rules_failed();
  if (!is_live()) return;
  {
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.status() != record().status()) summary_ = summarize(record());
    summary_.set_move_count(record().moves_size());
  }
  if (!followed_ || stored_sequence_ == record().sequence()) return;
  store_and_broadcast([row = row_of(record(), store_.lease().id())](Database& database) {
    save_game(database, row);
  });
  game_.void_if_rules_failed();
}

void RunningGame::close(OnStored on_stored) {
  const auto last = std::make_shared<const v1::GameRecord>(record());
  store_and_broadcast(store_stopped_game(last, game_.rules()),
                      [last, on_stored = std::move(on_stored)](const auto& failure) {
                        if (on_stored) on_stored(last, failure);
                      });
  close_inbox();
}

void RunningGame::discard() { followed_ ? close() : close_inbox(); }

void RunningGame::fail_to_start(const Error& cause) {
  store_failure_ = cause;
  game_.interrupt(cause.what(), {});
  close_inbox();
}

void RunningGame::close_inbox() {
  closed_ = true;
  watchers_.clear();
  for (Store::Done& done : std::exchange(awaiting_close_, {})) when_stored(std::move(done));
  inbox_.close();
}

void RunningGame::store_and_broadcast(Store::Change change, Store::Done done) {
  stored_sequence_ = record().sequence();
  ++unawaited_writes_;
  save(std::move(change), [self = shared_from_this(), views = update(),
                           done = std::move(done)](const std::optional<Error>& failure) {
    self->store_failure_ = failure;
    if (failure) self->interrupt(referee_failed(*failure));
    views.deliver(failure);
    if (done) done(failure);
  });
}

void RunningGame::save(Store::Change change, Store::Done done) {
  store_.write(std::move(change), std::move(done), followed_ ? Duration{} : batch_delay);
}

void RunningGame::when_stored(Store::Done done) {
  if (!is_live() && !closed_) return awaiting_close_.push_back(std::move(done));
  store_.after_writes([self = shared_from_this(), done = std::move(done)](const auto&) {
    done(self->store_failure_);
  });
}

Broadcast RunningGame::first_view(const WatcherHandle& watcher) const {
  return {registry_, {watcher}, [this](const Watcher& one) {
            return view(one.viewer, one.with_scene, 0);
          }};
}

// Moves can be taken back in a casual game, so a seat may not know those that it has.
Broadcast RunningGame::update() const {
  const auto is_brief = [&](const Watcher& watcher) {
    return watcher.brief && watcher.viewer && is_live() && !record().casual();
  };
  std::vector<WatcherHandle> told;
  for (const auto& [watcher, on_stop] : watchers_) {
    if (!is_brief(*watcher) || (game_.is_playing() && game_.to_move() == watcher->viewer)) {
      told.push_back(watcher);
    }
  }
  return {registry_, told, [&](const Watcher& one) {
            return view(one.viewer, one.with_scene,
                        is_brief(one) ? moves_known_to(*one.viewer, record()) : 0);
          }};
}

Store::Change store_stopped_game(RunningGame::RecordHandle record, const Rules& rules) {
  return [record = std::move(record), levels = std::ssize(rules.levels)](Database& database) {
    credit_players(database, *record, static_cast<int>(levels));
    save_game(database, *record);
  };
}

}  // namespace arbiter
