#pragma once

#include <filesystem>
#include <memory>

#include <arbiter/duration.hpp>
#include <arbiter/v1/match_service.pb.h>

#include "agents/player_resolver.hpp"
#include "auth/principal.hpp"
#include "games/registry.hpp"
#include "play/core_budget.hpp"
#include "store/store.hpp"

namespace arbiter {

class GameManager;
class Lobby;

struct GameLimits {
  int open_games = 20480;                        // of visitors
  Duration seat_hold = std::chrono::minutes(1);  // for someone who dropped out of a game
  Duration open_seat = std::chrono::hours(1);    // for someone to take it
  int visitor_memory_mb = 256;                   // for a plugin whose options a visitor chose
  int disk_reserve_mb = 64;                      // which visitors' new games must leave free
};

struct RefereeSettings {
  std::filesystem::path database;
  ResolverSettings resolver;
  GameLimits limits;
  bool is_shared = false;  // others use it too, so what is short now may be free later
};

// All that the services share.
class Referee {
 public:
  Referee(const RulesRegistry& registry, const RefereeSettings& settings);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  [[nodiscard]] const RulesRegistry& registry() const { return registry_; }
  [[nodiscard]] bool is_shared() const { return is_shared_; }
  CoreBudget& cores() { return cores_; }
  Store& store() { return store_; }
  PlayerResolver& resolver() { return resolver_; }
  GameManager& games() { return *games_; }
  Lobby& lobby() { return *lobby_; }

  // As RulesRegistry::open, for a game that `principal` asks for. Throws Error::Denied for a path
  // that it may not name.
  [[nodiscard]] const Rules& rules(const std::string& game, const Principal& principal) const;

  // The same for settings, which it then makes name those very rules. If they have a hash already,
  // a file that has changed since is refused.
  const Rules& pin_rules(v1::MatchSettings& settings, const Principal& principal) const;

  // For a filter of stored games, whose rules may be gone. Empty stays empty.
  std::string stored_game_name(const std::string& game);

  // As PlayerResolver::resolve, for a player that `principal` asks for. Throws Error::Denied for a
  // path or a command that it may not run.
  PlayerHandle resolve(std::string_view spec, const Rules& rules, const OptionMap& options,
                       const Principal& principal);

 private:
  const RulesRegistry& registry_;
  bool is_shared_;
  std::uint64_t visitor_memory_mb_;
  CoreBudget cores_;
  Store store_;
  PlayerResolver resolver_;
  PlayerResolver small_resolver_;  // for plugins whose options a visitor chose
  std::unique_ptr<GameManager> games_;
  std::unique_ptr<Lobby> lobby_;
};

}  // namespace arbiter
