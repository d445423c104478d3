#include "live/game_manager.hpp"

#include <fmt/core.h>

#include "errors/catch_error.hpp"
#include "game/views.hpp"

namespace arbiter {
namespace {

constexpr const char* stopped = "The referee was stopped";

// Returns whether the action changed the game.
bool act_on_stored(Database& database, Game& game, const std::string& seat_token,
                   const GameAction& action) {
  const Viewer viewer = SeatTokens(load_token_hashes(database, game.record())).identify(seat_token);
  const std::int64_t before = game.record().sequence();
  action({game, viewer, {}, [&](bool with_scene) { return make_view(game, viewer, with_scene); }});
  return game.record().sequence() != before;
}

}  // namespace

// A visit to a stored game takes several turns on the store's thread, and each uses the hall.
GameManager::~GameManager() {
  close();
  store_.drain();
}

std::int64_t GameManager::open(GamePlan plan, const SeatTokens& tokens, LiveGameSettings settings) {
  const bool resumed = plan.record.id() != 0;
  const auto live_game = admit(std::move(plan), tokens, settings);
  const std::int64_t id = live_game->record().id();
  const auto failure = catch_error([&] {
    store_.write_and_wait([&](Database& database) {
      require_unowned(database, id, store_.lease());
      if (resumed && load_game(database, id).sequence() >= live_game->record().sequence()) {
        throw Error(Error::Refused, "the game changed while it was being resumed; try again");
      }
      save_game(database, live_game->record(), store_.lease().id());
      save_token_hashes(database, id, tokens.hashes());
    });
    threads_.run([this, live_game] {
      live_game->play();
      live_game->close();
      remove(live_game);
    });
  });
  if (!failure) return id;
  live_game->fail_to_start(*failure);
  remove(live_game);
  throw Error(*failure);
}

std::optional<std::string> GameManager::play(GamePlan plan, AgentPool* pool,
                                             const std::stop_token& stop, LiveGame::Stored stored) {
  const SeatTokens none(TokenHashes(plan.players.size()));
  const auto live_game = admit(std::move(plan), none, {.pool = pool});
  {
    const std::stop_callback on_stop(stop, [&] { live_game->interrupt("The match was stopped"); });
    live_game->play();
  }
  const v1::Result& result = live_game->record().result();
  const bool is_void = result.ending() == v1::ENDING_VOID;
  if (is_void && (stop.stop_requested() || is_closed())) {
    live_game->discard();
  } else {
    live_game->close(is_void ? nullptr : std::move(stored));
  }
  remove(live_game);
  return is_void ? std::optional(result.reason()) : std::nullopt;
}

void GameManager::access(std::int64_t id, const std::string& seat_token, GameAction action,
                         Store::Done done) {
  const auto live_game = find(id);
  if (!live_game || !live_game->access(seat_token, action, done)) {
    access_stored(id, seat_token, std::move(action), std::move(done));
  }
}

void GameManager::access_and_wait(std::int64_t id, const std::string& seat_token,
                                  GameAction action) {
  wait_for([&](Store::Done done) { access(id, seat_token, std::move(action), std::move(done)); });
}

std::shared_ptr<LiveGame> GameManager::find(std::int64_t id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = live_games_.find(id);
  return found == live_games_.end() ? nullptr : found->second;
}

std::vector<v1::GameSummary> GameManager::summaries() const {
  const std::scoped_lock lock(mutex_);
  std::vector<v1::GameSummary> all;
  all.reserve(live_games_.size());
  for (const auto& [id, live_game] : live_games_) all.push_back(live_game->summary());
  return all;
}

void GameManager::close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    for (const auto& [id, live_game] : live_games_) live_game->interrupt(stopped);
  }
  threads_.wait();
  store_.flush();
}

bool GameManager::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

std::shared_ptr<LiveGame> GameManager::admit(GamePlan plan, const SeatTokens& tokens,
                                             LiveGameSettings settings) {
  if (plan.record.id() == 0) plan.record.set_id(store_.new_game_id());
  const std::int64_t id = plan.record.id();
  settings.limits = limits_;
  auto live_game = std::make_shared<LiveGame>(std::move(plan), tokens, store_, settings);
  const std::scoped_lock lock(mutex_);
  if (closed_) throw Error(Error::Unavailable, "the referee is shutting down");
  if (std::ssize(live_games_) >= limits_.open_games) {
    throw Error(Error::OverLimit,
                fmt::format("the referee is at its limit of {} open games (--max-games)",
                            limits_.open_games));
  }
  return live_games_[id] = live_game;
}

// A game that was resumed at once may have a new table by now.
void GameManager::remove(const std::shared_ptr<LiveGame>& live_game) {
  const std::scoped_lock lock(mutex_);
  const auto found = live_games_.find(live_game->record().id());
  if (found != live_games_.end() && found->second == live_game) live_games_.erase(found);
}

// Another referee may have died, and this one may have failed to store that a game stopped.
IsAbandoned GameManager::abandoned() const {
  return [this](std::int64_t game_id, std::int64_t owner) {
    return owner == store_.lease().id() ? !find(game_id) : !store_.lease().is_alive(owner);
  };
}

// Most visits only look, so the write lock is taken only if a first try shows a change.
void GameManager::access_stored(std::int64_t id, const std::string& seat_token, GameAction action,
                                Store::Done done) {
  const auto change = [this, id, seat_token, action](Database& database) {
    require_unowned(database, id, store_.lease());
    if (find(id) && owner_of(database, id) != 0) {
      throw Error(Error::Refused, "the game has just been resumed; try again");
    }
    Game game(load_recovered(database, id, abandoned()));
    if (!act_on_stored(database, game, seat_token, action)) return;
    finish_record(game);
    store_game(database, game.record());
  };
  store_.after_writes([this, id, seat_token, action = std::move(action), change,
                       done = std::move(done)](const auto&) {
    bool changes = false;
    const auto failure = catch_error([&] {
      changes = store_.read([&](Database& database) {
        Game game(load_recovered(database, id, abandoned()));
        return act_on_stored(database, game, seat_token, action);
      });
    });
    changes ? store_.write(change, done) : done(failure);
  });
}

}  // namespace arbiter
