#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "live/live_game.hpp"
#include "threads/thread_group.hpp"

namespace arbiter {

// The live games, and the way to any game, live or stored. Any thread may use it.
class GameManager {
 public:
  GameManager(Store& store, const GameLimits& limits) : store_(store), limits_(limits) {}
  GameManager(const GameManager&) = delete;
  GameManager& operator=(const GameManager&) = delete;
  ~GameManager();

  // Stores the game, and plays it on a thread of its own. A game with no id is given one.
  std::int64_t open(GamePlan plan, const SeatTokens& tokens, LiveGameSettings settings = {});

  // Plays a game between hosted players on this thread. After a stop it is dropped, and `stored`
  // is not called. Returns why the game was void, if it was.
  std::optional<std::string> play(GamePlan plan, AgentPool* pool, const std::stop_token& stop,
                                  LiveGame::Stored stored);

  // Runs `action` on the game's own thread, or on the store's if the game is not live here. What it
  // changes is stored before `done` runs. Neither may block, and `action` may run twice.
  void access(std::int64_t id, const std::string& seat_token, GameAction action, Store::Done done);
  void access_and_wait(std::int64_t id, const std::string& seat_token, GameAction action);

  // Null unless the game is live here.
  [[nodiscard]] std::shared_ptr<LiveGame> find(std::int64_t id) const;

  // Newest first.
  [[nodiscard]] std::vector<v1::GameSummary> summaries() const;

  // Stores as interrupted the games that nobody runs any more, which `visit` shows so in any case.
  void recover() { store_.recover(abandoned()); }

  // Interrupts every game, waits until that is stored, and opens no more.
  void close();
  [[nodiscard]] bool is_closed() const;

 private:
  std::shared_ptr<LiveGame> admit(GamePlan plan, const SeatTokens& tokens,
                                  LiveGameSettings settings);
  void remove(const std::shared_ptr<LiveGame>& live_game);
  [[nodiscard]] IsAbandoned abandoned() const;
  void access_stored(std::int64_t id, const std::string& seat_token, GameAction action,
                     Store::Done done);

  Store& store_;
  GameLimits limits_;
  mutable std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<LiveGame>, std::greater<>> live_games_;
  bool closed_ = false;
  ThreadGroup threads_;
};

}  // namespace arbiter
