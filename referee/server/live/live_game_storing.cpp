// Storing a table's changes, and then telling of them.
#include <ranges>

#include "game/fault_report.hpp"
#include "game/views.hpp"
#include "live/live_game.hpp"
#include "store/profiles.hpp"
#include "time/cpu_time.hpp"

namespace arbiter {
namespace {

// How long the end of a game that nobody follows may wait, to share a commit with others.
constexpr Duration batch_delay = std::chrono::milliseconds(100);

}  // namespace

// Follows up whatever has changed. The end of a game is left to `close`.
void LiveGame::publish_changes() {
  if (!is_live()) return;
  if (game_.is_playing() && turn_ != record().turn()) {
    turn_ = record().turn();
    const Seat seat = game_.state().mover().seat;
    stopwatch_ = nullptr;
    if (game_.seat(seat).kind() != v1::SEAT_KIND_HOSTED) {
      stopwatch_ = std::make_shared<Stopwatch>(Stopwatch::Look{now(), thread_cpu_time()},
                                               game_.budget(seat).allowance().has_value());
    }
  }
  {
    const std::scoped_lock lock(summary_mutex_);
    if (summary_.status() != record().status()) summary_ = summarize(record());
    summary_.set_move_count(record().moves_size());
  }
  if (!followed_ || stored_sequence_ == record().sequence()) return;
  store_and_broadcast([row = row_of(record(), store_.lease().id())](Database& database) {
    save_game(database, row);
  });
}

// Hosted players can move faster than the disk, and each write that waits holds the whole game.
void LiveGame::keep_pace_with_store() {
  constexpr int max_unawaited = 64;
  if (unawaited_writes_ < max_unawaited) return;
  store_.flush();
  unawaited_writes_ = 0;
}

void LiveGame::close(Stored stored) {
  agents_.dismiss(game_);
  finish_record(game_);
  const auto last = std::make_shared<const v1::GameRecord>(record());
  store_and_broadcast([last](Database& database) { store_game(database, *last); },
                      [last, stored = std::move(stored)](const std::optional<Error>& failure) {
                        if (stored) stored(last, failure);
                      });
  close_inbox();
}

void LiveGame::discard() { followed_ ? close() : close_inbox(); }

void LiveGame::fail_to_start(const Error& cause) {
  store_failure_ = cause;
  game_.interrupt(cause.what(), {});
  close_inbox();
}

void LiveGame::close_inbox() {
  closed_ = true;
  watchers_.clear();
  for (Store::Done& done : std::exchange(awaiting_close_, {})) when_stored(std::move(done));
  inbox_.close();
}

void LiveGame::store_and_broadcast(Store::Change save, Store::Done stored) {
  stored_sequence_ = record().sequence();
  ++unawaited_writes_;
  const auto watchers = std::views::keys(watchers_);
  store_.write(
      [save = std::move(save), id = record().id(),
       hashes = std::exchange(tokens_changed_, false) ? tokens_.hashes()
                                                      : TokenHashes{}](Database& database) {
        save(database);
        save_token_hashes(database, id, hashes);
      },
      [self = shared_from_this(), stopwatch = stopwatch_, stored = std::move(stored),
       update =
           broadcast({watchers.begin(), watchers.end()})](const std::optional<Error>& failure) {
        self->store_failure_ = failure;
        if (failure) self->interrupt(std::string("The referee failed: ") + failure->what());
        update.deliver(failure);
        if (stopwatch) stopwatch->told(now());
        if (stored) stored(failure);
      },
      followed_ ? Duration{} : batch_delay);
}

void LiveGame::when_stored(Store::Done done) {
  if (!is_live() && !closed_) return awaiting_close_.push_back(std::move(done));
  store_.after_writes([self = shared_from_this(), done = std::move(done)](const auto&) {
    done(self->store_failure_);
  });
}

Broadcast LiveGame::broadcast(const std::vector<WatcherHandle>& watchers) const {
  return {watchers, [this](Viewer viewer, bool with_scene) { return view(viewer, with_scene); }};
}

void store_game(Database& database, const v1::GameRecord& record) {
  save_game(database, record);
  credit_players(database, record);
}

void finish_record(Game& game) {
  if (!game.is_over()) return;
  game.annotate().set_ended_ms(calendar_ms());
  report_fault(game);
}

}  // namespace arbiter
