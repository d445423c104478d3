// A game under way in this referee, which calls can reach and anyone can watch. It is the observer
// of the turn loop (play/turn_loop.hpp).
//
// One thread at a time plays the game, so the game needs no locks and its agents may block.
// Other threads post tasks to its inbox, and it runs them whenever it waits. Each change is stored
// before anyone is told of it, except that a game that nobody follows is stored only at its end.
//
// A game of a match or a tournament is a plain RunningGame. LiveGame adds people to it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>

#include <arbiter/v1/game.pb.h>

#include "games/registry.hpp"
#include "play/turn_loop.hpp"
#include "running/broadcast.hpp"
#include "running/inbox.hpp"

namespace arbiter {

// What a call gets to see and do in a game, whether that is running or only in the store.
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

class RunningGame : public GameObserver, public std::enable_shared_from_this<RunningGame> {
 public:
  using RecordHandle = std::shared_ptr<const v1::GameRecord>;
  using OnStored = std::function<void(const RecordHandle&, const std::optional<Error>& failure)>;

  RunningGame(const RulesRegistry& registry, v1::GameRecord record, Store& store);

  // For the game's own thread. After play_game it must call one of the three that follow.
  [[nodiscard]] Game& game() { return game_; }
  [[nodiscard]] const v1::GameRecord& record() const { return game_.record(); }
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

  // Stores the end, and runs the last tasks. `on_stored` is called on the store's thread.
  void close(OnStored on_stored = nullptr);

  // As `close`, but a game that nobody has followed leaves no trace.
  void discard();

  void fail_to_start(const Error& cause);

  // For any thread. Each returns false, and does nothing, once the game is closed. Otherwise `done`
  // runs, on some thread, when what the call did has been stored or has failed.
  bool access(std::string seat_token, GameAction action, Store::Done done);
  bool watch(std::string seat_token, Watcher watcher, std::stop_token stop);
  bool interrupt(const std::string& reason);

  [[nodiscard]] v1::GameSummary summary() const;

 protected:
  void begin() override;
  void before_move() override;
  bool after_move(const Answer& answer) override;
  void failed(const Error& cause) override;
  bool wait(std::span<pollfd> descriptors, Instant deadline) override;

  // Waits once, for a descriptor, a task or the deadline. Returns whether a descriptor is ready.
  virtual bool poll(std::span<pollfd> descriptors, Instant deadline);

  // Stores whatever has changed, and then tells the watchers. The end is left to `close`.
  virtual void publish_changes();
  virtual void save(Store::Change change, Store::Done done);

  // With no callers, everyone is a spectator and no turn is timed here.
  virtual Viewer admit(const std::string& seat_token);
  virtual void set_watching(Seat /*seat*/, bool /*watching*/) {}
  [[nodiscard]] virtual Instant read_clock() const { return {}; }
  [[nodiscard]] virtual Timing timing(Instant /*when*/) const { return {}; }
  [[nodiscard]] virtual v1::GameView view(Viewer viewer, bool with_scene, int moves_left_out) const;

  // Throws Error::Cancelled if the turn has passed since `before_move`.
  void require_same_turn() const;

  bool post(std::function<void()> task, Store::Done done);
  [[nodiscard]] Inbox& inbox() { return inbox_; }
  [[nodiscard]] bool is_live() const;
  [[nodiscard]] Duration time_used() const { return timing(read_clock()).charged; }

 private:
  using OnStop = std::stop_callback<std::function<void()>>;

  void interrupt_now(const std::string& reason);
  void store_and_broadcast(Store::Change change, Store::Done done = nullptr);
  void when_stored(Store::Done done);
  void close_inbox();
  [[nodiscard]] Broadcast first_view(const WatcherHandle& watcher) const;
  [[nodiscard]] Broadcast update() const;

  const RulesRegistry& registry_;
  Game game_;
  Store& store_;
  Inbox inbox_;
  std::map<WatcherHandle, std::unique_ptr<OnStop>> watchers_;
  bool followed_;  // has a caller or a watcher, or had one
  bool closed_ = false;
  std::vector<Store::Done> awaiting_close_;  // calls that saw the game stop
  std::int64_t stored_sequence_;
  int unawaited_writes_ = 0;
  std::int64_t asked_turn_ = -1;        // the turn that an agent is answering
  std::optional<Error> failure_;        // that stopped the turn loop
  std::optional<Error> store_failure_;  // only the store's thread touches it

  mutable std::mutex summary_mutex_;
  v1::GameSummary summary_;
};

// The change that stores a game that has stopped, and credits its players if it is over.
Store::Change store_stopped_game(RunningGame::RecordHandle record, const Rules& rules);

}  // namespace arbiter
