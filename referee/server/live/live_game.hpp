#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include <arbiter/v1/game.pb.h>

#include "auth/seat_tokens.hpp"
#include "game/game.hpp"
#include "game/stopwatch.hpp"
#include "live/broadcast.hpp"
#include "live/inbox.hpp"
#include "live/presence_tracker.hpp"
#include "live/referee.hpp"
#include "play/game_plan.hpp"
#include "play/seated_agents.hpp"

namespace arbiter {

// What a call gets to see and do at a game, whether that is live or only in the store.
struct GameAccess {
  Game& game;
  Viewer viewer;  // whom the call's seat token stands for
  Timing timing;  // of the turn under way, if a caller is to move
  std::function<v1::GameView(bool with_scene)> view;
  bool live = false;  // this referee is running it

  // Throws Error::Denied for a spectator.
  [[nodiscard]] Seat seat() const {
    if (!viewer) throw Error(Error::Denied, "that needs a seat token");
    return *viewer;
  }
};

using GameAction = std::function<void(const GameAccess&)>;

// Without a name, or without a kind, the seat keeps what it was opened with.
struct Newcomer {
  std::string invitation;
  std::string name;
  v1::SeatKind kind = v1::SEAT_KIND_UNSPECIFIED;
  v1::TimeControl clock{};  // goes with `kind`
};

struct LiveGameSettings {
  GameLimits limits;
  bool queued = false;     // it waits in a queue, so only for as long as its opener does
  bool gathering = false;  // it goes on once each seat's holder has come back
  AgentPool* pool = nullptr;
};

// A live game. One thread runs it from start to end, and so needs no locks and lets agents block.
// Other threads post tasks, which it runs whenever it waits. Each change is stored before anyone
// is told of it, except that a game that nobody follows is stored only at its end.
class LiveGame final : public std::enable_shared_from_this<LiveGame>, private Waiter {
 public:
  LiveGame(GamePlan plan, SeatTokens tokens, Store& store, const LiveGameSettings& settings);

  // Plays until the game is over or suspended. Then `close` must follow.
  void play();

  // Stores the end, and runs the last tasks. `stored` is called on the store's thread.
  using Stored = std::function<void(const std::shared_ptr<const v1::GameRecord>&,
                                    const std::optional<Error>& failure)>;
  void close(Stored stored = nullptr);

  // In place of `close`: a game that nobody has followed then leaves no trace.
  void discard();

  // In place of both, for a game that could not be started.
  void fail_to_start(const Error& cause);

  [[nodiscard]] const v1::GameRecord& record() const { return game_.record(); }

  // Any thread may call the rest. Each returns false, and does nothing, once the table is closed.
  // Otherwise `done` runs, on some thread, when what the call did has been stored or has failed.

  bool access(std::string seat_token, GameAction action, Store::Done done);
  bool join(Newcomer newcomer, std::function<void(const v1::Ticket&)> seated, Store::Done done);
  bool watch(std::string seat_token, Watcher watcher, std::stop_token stop);
  bool interrupt(const std::string& reason);

  [[nodiscard]] v1::GameSummary summary() const;

 private:
  using OnStop = std::stop_callback<std::function<void()>>;

  bool wait(std::span<pollfd> descriptors, Instant deadline) override;
  bool poll(std::span<pollfd> descriptors, Instant deadline);
  Instant sample_clock();
  bool post(std::function<void()> task, Store::Done done);

  void gather();
  void begin_if_complete();
  void play_turn();
  void await_caller(Seat seat);
  void handle_absences();
  void unwatch(const WatcherHandle& watcher);
  Viewer admit(const std::string& seat_token);

  [[nodiscard]] bool is_live() const;
  [[nodiscard]] bool counts_absence() const;
  [[nodiscard]] Timing timing(Instant when) const;
  [[nodiscard]] v1::GameView view(Viewer viewer, bool with_scene) const;
  [[nodiscard]] Broadcast broadcast(const std::vector<WatcherHandle>& watchers) const;

  void publish_changes();
  void close_inbox();
  void store_and_broadcast(Store::Change save, Store::Done stored = nullptr);
  void keep_pace_with_store();
  void when_stored(Store::Done done);

  Game game_;
  SeatTokens tokens_;
  Store& store_;
  LiveGameSettings settings_;
  SeatedAgents agents_;
  PresenceTracker presence_;
  Inbox inbox_;
  std::map<WatcherHandle, std::unique_ptr<OnStop>> watchers_;

  bool followed_;  // has a caller or a watcher, or had one
  bool closed_ = false;
  std::vector<Store::Done> awaiting_close_;  // calls that saw the game stop
  std::int64_t stored_sequence_ = 0;
  int unawaited_writes_ = 0;
  bool tokens_changed_ = false;
  std::int64_t asked_turn_ = -1;          // that an agent is answering
  std::int64_t turn_ = -1;                // that the stopwatch times
  std::shared_ptr<Stopwatch> stopwatch_;  // null unless a caller is to move
  std::optional<Error> store_failure_;    // the store's thread alone touches it

  mutable std::mutex summary_mutex_;
  v1::GameSummary summary_;
};

// Stores a game that has stopped, and credits its players if it is over.
void store_game(Database& database, const v1::GameRecord& record);

// Completes the record of a game that has just stopped.
void finish_record(Game& game);

}  // namespace arbiter
