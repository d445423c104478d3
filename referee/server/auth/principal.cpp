#include "auth/principal.hpp"

#include <algorithm>
#include <string>

#include <arbiter/error.hpp>

namespace arbiter {
namespace {

std::string activity_of(Permission permission) {
  switch (permission) {
    case Permission::RunTournaments:
      return "running a tournament";
    case Permission::TunePlayers:
      return "tuning a player";
    case Permission::ImportGames:
      return "importing games";
    case Permission::SetLevels:
      return "setting a level";
    case Permission::ReleaseNames:
      return "releasing a name";
    case Permission::AbortAnyGame:
      return "aborting someone else's game";
    case Permission::ResumeAnyGame:
      return "resuming a game without its seat token";
    case Permission::ReadAnyGame:
      return "reading an unfinished game that is not your own casual one, or a tournament's deal,";
    case Permission::ChooseSharedDeal:
      return "a seed or an opening gives this game's secrets away, so with an open seat it";
    case Permission::RunAnyPlayer:
      return "a player that is not one of the referee's listed plugins";
    case Permission::CreateArenas:
      return "creating an arena, or replacing its settings,";
    case Permission::LoadRules:
      return "a game that is given by a path";
  }
  return "that";
}

}  // namespace

const Membership* Principal::membership(std::int64_t arena) const {
  const auto found = std::ranges::find(session_.memberships, arena, &Membership::arena);
  return found == session_.memberships.end() ? nullptr : &*found;
}

bool Principal::is_staff_of(std::int64_t arena) const {
  const Membership* own = membership(arena);
  return is_operator_ || (own != nullptr && own->entrant == 0);
}

bool Principal::may_see_entrant(std::int64_t arena, std::int64_t entrant) const {
  const Membership* own = membership(arena);
  return is_staff_of(arena) || (own != nullptr && entrant != 0 && own->entrant == entrant);
}

void Principal::require(Permission permission) const {
  if (is_operator_) return;
  throw Error(Error::Denied,
              activity_of(permission) + " needs the operator's token (--token-file)");
}

}  // namespace arbiter
