#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "live/disk_share.hpp"
#include "live/live_game.hpp"
#include "play/game_plan.hpp"
#include "quota/fair_pool.hpp"
#include "threads/thread_group.hpp"

namespace arbiter {

// Lists the running games, and takes a call to any game, running or stored. Any thread may use it.
class GameManager {
 public:
  // Visitors share the disk of `shared_database`, if it is given.
  GameManager(const RulesRegistry& registry, Store& store, CoreBudget& cores,
              const GameLimits& limits, const std::filesystem::path& shared_database = {});
  GameManager(const GameManager&) = delete;
  GameManager& operator=(const GameManager&) = delete;
  ~GameManager();

  // Stores a live game, and plays it on a thread of its own. A game with no id is given one.
  std::int64_t open(GamePlan plan, const SeatTokens& tokens, const LiveGameSettings& settings = {});

  // Lists a game that the caller will play on its own thread, and later closes and removes. There
  // is always room for it.
  std::shared_ptr<RunningGame> add(v1::GameRecord record);
  void remove(const std::shared_ptr<RunningGame>& game);

  // Runs `action` on the game's own thread or, if the game is not running here, on one of the
  // manager's, in `caller`'s turn. What it changes is stored before `done` runs. Neither may block.
  void access(std::int64_t id, const std::string& seat_token, GameAction action, Store::Done done,
              const std::optional<Caller>& caller = {});
  void access_and_wait(std::int64_t id, const std::string& seat_token, GameAction action);

  DiskShare& disk() { return disk_; }

  // Null unless the game is running here.
  [[nodiscard]] std::shared_ptr<RunningGame> find(std::int64_t id) const;

  // Of the running games, newest first.
  [[nodiscard]] std::vector<v1::GameSummary> summaries() const;
  [[nodiscard]] std::size_t size() const;

  // Stores as interrupted the games that no referee runs any more. `access` shows them so anyway.
  void recover() { store_.recover(abandoned()); }

  // Shows an abandoned game as interrupted, even if that could not be stored.
  [[nodiscard]] v1::GameSummary summary_of_stored(Database& database,
                                                  const v1::GameRecord& record) const;

  // Interrupts every game, waits until that is stored, and opens no more.
  void close();
  [[nodiscard]] bool is_closed() const;

 private:
  void start_thread(const std::shared_ptr<LiveGame>& game, std::vector<PlayerHandle> players,
                    const std::optional<Caller>& caller);
  void insert(const std::shared_ptr<RunningGame>& game);
  [[nodiscard]] IsAbandoned abandoned() const;
  void access_stored(std::int64_t id, const std::string& seat_token, const GameAction& action);

  const RulesRegistry& registry_;
  Store& store_;
  CoreBudget& cores_;
  GameLimits limits_;
  VisitorQuotas quotas_{limits_.open_games};
  AgentPool shared_hosts_{AgentPool::Sharing::BySpec, 8 * static_cast<std::size_t>(core_count())};
  DiskShare disk_;
  mutable std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<RunningGame>, std::greater<>> games_;
  bool closed_ = false;
  ThreadGroup game_threads_;

  // A stored game must be replayed before a call can see it. That runs the rules, which must never
  // hold up the store's writer, so it has threads of its own.
  FairPool stored_game_calls_{4};
};

}  // namespace arbiter
