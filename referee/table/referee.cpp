#include "table/referee.hpp"

#include "table/hall.hpp"
#include "table/lobby.hpp"

namespace arbiter {

Referee::Referee(const RefereeSettings& settings)
    : store_(settings.database),
      roster_(settings.roster),
      hall_(std::make_unique<Hall>(store_, settings.limits)),
      lobby_(std::make_unique<Lobby>(*this)) {}

Referee::~Referee() = default;

}  // namespace arbiter
