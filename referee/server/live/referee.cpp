#include "live/referee.hpp"

#include <algorithm>

#include "auth/visibility.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"
#include "system/resources.hpp"
#include "tournament/conditions.hpp"

namespace arbiter {

Referee::Referee(const RulesRegistry& registry, const RefereeSettings& settings)
    : registry_(registry),
      cores_(std::min(default_jobs(settings.resolver.limits.memory_mb), tournament::max_jobs)),
      store_(settings.database),
      resolver_(settings.resolver),
      games_(std::make_unique<GameManager>(registry, store_, cores_, settings.limits)),
      lobby_(std::make_unique<Lobby>(*this)) {}

Referee::~Referee() = default;

PlayerHandle Referee::resolve(std::string_view spec, const Rules& rules, const OptionMap& options,
                              const Principal& principal) {
  if (resolver_.unsafe_action(spec)) principal.require(Permission::RunAnyPlayer);
  try {
    return resolver_.resolve(spec, rules, options);
  } catch (const Error& error) {
    throw redacted_player_error(error, principal);
  }
}

}  // namespace arbiter
