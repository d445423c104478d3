#include "live/referee.hpp"

#include "auth/visibility.hpp"
#include "live/game_manager.hpp"
#include "live/lobby.hpp"

namespace arbiter {

Referee::Referee(const RefereeSettings& settings)
    : store_(settings.database),
      resolver_(settings.resolver),
      games_(std::make_unique<GameManager>(store_, settings.limits)),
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
