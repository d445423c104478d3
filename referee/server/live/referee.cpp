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

}  // namespace arbiter
