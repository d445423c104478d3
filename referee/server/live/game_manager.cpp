#include "live/game_manager.hpp"

#include <utility>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "game/interruption.hpp"
#include "game/replay.hpp"
#include "game/status.hpp"
#include "game/views.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"

namespace arbiter {
namespace {

Error shutting_down() { return {Error::Unavailable, "the referee is shutting down"}; }

// "finished", "timeout", "suspended" and so on.
std::string outcome_of(const v1::GameRecord& record) {
  if (record.status() != v1::STATUS_OVER) return "suspended";
  const std::string name = v1::Ending_Name(record.result().ending());
  return lower_case(name.substr(name.find('_') + 1));
}

void log_start(const v1::GameRecord& record, const std::optional<Caller>& caller) {
  log_info("game {} of {} was opened by {}", record.id(), record.game(),
           caller ? caller->address : "the operator");
}

void log_stop(const v1::GameRecord& record) {
  log_info("game {} has stopped: {}; moves: {}", record.id(), outcome_of(record),
           record.moves_size());
  if (record.result().ending() != v1::ENDING_VOID || record.rules_file().empty()) return;
  log_warning("game {} is void. {}", record.id(), record.result().reason());
}

}  // namespace

GameManager::GameManager(const RulesRegistry& registry, Store& store, CoreBudget& cores,
                         const GameLimits& limits, const std::filesystem::path& shared_database)
    : registry_(registry),
      store_(store),
      cores_(cores),
      limits_(limits),
      disk_(shared_database, limits.disk_reserve_mb) {}

// The last flush waits for the calls that are still on their way to the closed pool.
GameManager::~GameManager() {
  close();
  stored_game_calls_.join();
  store_.flush();
}

std::int64_t GameManager::open(GamePlan plan, const SeatTokens& tokens,
                               const LiveGameSettings& settings) {
  const bool resumed = plan.record.id() != 0;
  if (!resumed) {
    disk_.require_room(settings.caller);
    plan.record.set_id(store_.new_game_id());
  }
  const std::int64_t id = plan.record.id();
  const auto game = std::make_shared<LiveGame>(registry_, std::move(plan.record), tokens, store_,
                                               cores_, limits_, settings);
  if (settings.caller) game->take_room(quotas_, plan.players);
  insert(game);
  const auto failure = catch_error([&] {
    store_.write_and_wait([&](Database& database) {
      require_unowned(database, id, store_.lease());
      if (resumed && load_game(database, id).sequence() >= game->record().sequence()) {
        throw Error(Error::Refused, "the game changed while it was being resumed; try again");
      }
      save_game(database, game->record(), store_.lease().id());
      save_token_hashes(database, id, tokens.hashes());
    });
    log_start(game->record(), settings.caller);
    start_thread(game, std::move(plan.players), settings.caller);
  });
  if (!failure) return id;
  game->fail_to_start(*failure);
  remove(game);
  throw Error(*failure);
}

void GameManager::start_thread(const std::shared_ptr<LiveGame>& game,
                               std::vector<PlayerHandle> players,
                               const std::optional<Caller>& caller) {
  game_threads_.run([this, game, caller, players = std::move(players)] {
    const auto wake = [this, game, caller, players] {
      const auto failure = catch_error([&] { start_thread(game, players, caller); });
      if (failure) log_error("game {} cannot go on yet: {}", game->record().id(), failure->what());
      return !failure;
    };
    while (true) {
      play_game(game->game(), players, *game, game->shares_hosts() ? &shared_hosts_ : nullptr);
      if (!is_live(game->record().status())) break;
      if (game->park(wake)) return;
    }
    log_stop(game->record());
    disk_.charge(caller, game->record());
    game->close();
    remove(game);
  });
}

std::shared_ptr<RunningGame> GameManager::add(v1::GameRecord record) {
  record.set_id(store_.new_game_id());
  auto game = std::make_shared<RunningGame>(registry_, std::move(record), store_);
  insert(game);
  return game;
}

void GameManager::insert(const std::shared_ptr<RunningGame>& game) {
  const std::scoped_lock lock(mutex_);
  if (closed_) throw shutting_down();
  games_[game->record().id()] = game;
}

// If the game was resumed at once, its id may belong to a new RunningGame by now.
void GameManager::remove(const std::shared_ptr<RunningGame>& game) {
  count_event("arbiter_games_total", "Games that have stopped, by how",
              {{"outcome", outcome_of(game->record())}});
  std::unique_lock lock(mutex_);
  const auto found = games_.find(game->record().id());
  if (found != games_.end() && found->second == game) games_.erase(found);
  const bool crowd_has_gone = std::ssize(games_) <= core_count();
  lock.unlock();
  if (crowd_has_gone) shared_hosts_.clear();
}

void GameManager::access(std::int64_t id, const std::string& seat_token, GameAction action,
                         Store::Done done, const std::optional<Caller>& caller) {
  if (const auto game = find(id); game && game->access(seat_token, action, done)) return;
  // The end of the game may still be waiting to be written.
  store_.after_writes([this, id, seat_token, caller, action = std::move(action),
                       done = std::move(done)](const auto&) {
    const auto call = [this, id, seat_token, action, done] {
      done(catch_error([&] { access_stored(id, seat_token, action); }));
    };
    if (!stored_game_calls_.post(caller, call)) done(shutting_down());
  });
}

void GameManager::access_and_wait(std::int64_t id, const std::string& seat_token,
                                  GameAction action) {
  wait_for([&](Store::Done done) { access(id, seat_token, std::move(action), std::move(done)); });
}

void GameManager::access_stored(std::int64_t id, const std::string& seat_token,
                                const GameAction& action) {
  TokenHashes hashes;
  v1::GameRecord stored = store_.read([&](Database& database) {
    v1::GameRecord record = load_recovered(database, id, abandoned());
    hashes = load_token_hashes(database, record);
    return record;
  });
  const Rules& rules = rules_of(registry_, stored);
  Game game(rules, std::move(stored));
  const Viewer viewer = SeatTokens(hashes).identify(seat_token);
  const std::int64_t sequence = game.record().sequence();
  action({game, viewer, {}, [&](bool with_scene) { return make_view(game, viewer, with_scene); }});
  if (game.record().sequence() == sequence) return;

  finish_record(game);
  const auto save =
      store_stopped_game(std::make_shared<const v1::GameRecord>(game.record()), game.rules());
  store_.write_and_wait([&](Database& database) {
    require_unowned(database, id, store_.lease());
    if (find(id) && owner_of(database, id) != 0) {
      throw Error(Error::Refused, "the game has just been resumed; try again");
    }
    if (load_recovered(database, id, abandoned()).sequence() != sequence) {
      throw Error(Error::Refused, "the game has just changed; try again");
    }
    save(database);
  });
}

std::shared_ptr<RunningGame> GameManager::find(std::int64_t id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = games_.find(id);
  return found == games_.end() ? nullptr : found->second;
}

std::vector<v1::GameSummary> GameManager::summaries() const {
  const std::scoped_lock lock(mutex_);
  std::vector<v1::GameSummary> all;
  all.reserve(games_.size());
  for (const auto& [id, game] : games_) all.push_back(game->summary());
  return all;
}

v1::GameSummary GameManager::summary_of_stored(Database& database,
                                               const v1::GameRecord& record) const {
  const std::int64_t owner = is_live(record.status()) ? owner_of(database, record.id()) : 0;
  if (owner == 0 || !abandoned()(record.id(), owner)) return summarize(record);
  v1::GameRecord stopped = record;
  interrupt(stopped, "The referee was stopped");
  return summarize(stopped);
}

std::size_t GameManager::size() const {
  const std::scoped_lock lock(mutex_);
  return games_.size();
}

// Each parked game takes a thread to stop, and that thread needs the lock before it can end.
void GameManager::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  auto open_games = games_;
  lock.unlock();
  for (auto& [id, game] : open_games) {
    std::exchange(game, nullptr)->interrupt("The referee was stopped");
  }
  game_threads_.wait();
  store_.flush();
}

bool GameManager::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

// Another referee may have died, and this one may have failed to store that a game stopped.
IsAbandoned GameManager::abandoned() const {
  return [this](std::int64_t game_id, std::int64_t owner) {
    return owner == store_.lease().id() ? !find(game_id) : !store_.lease().is_alive(owner);
  };
}

}  // namespace arbiter
