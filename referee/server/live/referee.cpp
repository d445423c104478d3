#include "live/referee.hpp"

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
                              Privilege privilege) {
  if (const auto action = resolver_.unsafe_action(spec);
      action && privilege != Privilege::Operator) {
    throw Error(Error::Denied, *action + " needs the operator's token");
  }
  return resolver_.resolve(spec, rules, options);
}

}  // namespace arbiter
