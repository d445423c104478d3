#pragma once

#include <filesystem>
#include <memory>

#include <arbiter/duration.hpp>

#include "agents/player_resolver.hpp"
#include "auth/principal.hpp"
#include "games/registry.hpp"
#include "play/core_budget.hpp"
#include "store/store.hpp"

namespace arbiter {

class GameManager;
class Lobby;

struct GameLimits {
  int open_games = 4096;
  Duration seat_hold = std::chrono::minutes(1);  // for someone who dropped out of a game
  Duration open_seat = std::chrono::hours(1);    // for someone to take it
};

struct RefereeSettings {
  std::filesystem::path database;
  ResolverSettings resolver;
  GameLimits limits;
};

// All that the services share.
class Referee {
 public:
  Referee(const RulesRegistry& registry, const RefereeSettings& settings);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  [[nodiscard]] const RulesRegistry& registry() const { return registry_; }
  CoreBudget& cores() { return cores_; }
  Store& store() { return store_; }
  PlayerResolver& resolver() { return resolver_; }
  GameManager& games() { return *games_; }
  Lobby& lobby() { return *lobby_; }

  // As PlayerResolver::resolve, for a player that `principal` asks for. Throws Error::Denied for a
  // path or a command that it may not run.
  PlayerHandle resolve(std::string_view spec, const Rules& rules, const OptionMap& options,
                       const Principal& principal);

 private:
  const RulesRegistry& registry_;
  CoreBudget cores_;
  Store store_;
  PlayerResolver resolver_;
  std::unique_ptr<GameManager> games_;
  std::unique_ptr<Lobby> lobby_;
};

}  // namespace arbiter
