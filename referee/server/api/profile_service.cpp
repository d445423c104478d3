#include <fmt/core.h>

#include "api/paging.hpp"
#include "api/services.hpp"
#include "game/adaptive_level.hpp"
#include "games/registry.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

int levels_of(const Rules& rules) { return static_cast<int>(rules.levels.size()); }

v1::Profile with_outlook(v1::Profile profile) {
  profile.set_outlook(outlook(profile, levels_of(find_game(profile.game()))));
  return profile;
}

std::string required_name(const std::string& given) {
  std::string name = checked_name(given);
  if (name.empty()) throw Error(Error::Invalid, "a profile needs a name");
  return name;
}

v1::GetProfileResponse get_profile(Store& store, const v1::GetProfileRequest& request) {
  const std::string name = required_name(request.name());
  const std::string& game = find_game(request.game()).name;
  const auto found =
      store.read([&](Database& database) { return find_profile(database, name, game); });
  v1::GetProfileResponse response;
  *response.mutable_profile() = with_outlook(found.value_or(new_profile(name, game)));
  response.set_known(found.has_value());
  return response;
}

v1::ListProfilesResponse page_of_profiles(Store& store, const v1::ListProfilesRequest& request) {
  const int size = page_size(request);
  const auto profiles = store.read([&](Database& database) {
    return list_profiles(database, find_game(request.game()).name, request.page_token(), size + 1);
  });
  v1::ListProfilesResponse response;
  for (const v1::Profile& profile : profiles) {
    if (response.profiles_size() < size) *response.add_profiles() = with_outlook(profile);
  }
  if (std::ssize(profiles) > size) response.set_next_page_token(profiles[size - 1].name());
  return response;
}

v1::SetLevelResponse change_level(Store& store, const v1::SetLevelRequest& request) {
  const std::string name = required_name(request.name());
  const Rules& rules = find_game(request.game());
  if (rules.levels.empty()) throw Error(Error::Invalid, rules.name + " has no levels");
  if (request.level() < 1 || request.level() > levels_of(rules)) {
    throw Error(Error::Invalid, fmt::format("the level must be from 1 to {}, not {}",
                                            levels_of(rules), request.level()));
  }
  v1::SetLevelResponse response;
  store.write_and_wait([&](Database& database) {
    v1::Profile profile = load_profile(database, name, rules.name);
    set_level(profile, request.level(), calendar_ms());
    save_profile(database, profile);
    *response.mutable_profile() = with_outlook(profile);
  });
  return response;
}

}  // namespace

void add_profile_service(Router& router, Referee& referee) {
  Store& store = referee.store();
  router.unary<v1::GetProfileRequest>(
      [&](const auto& request, Call&) { return get_profile(store, request); });
  router.unary<v1::ListProfilesRequest>(
      [&](const auto& request, Call&) { return page_of_profiles(store, request); });
  router.unary<v1::SetLevelRequest>([&](const auto& request, Call& call) {
    call.principal().require(Permission::SetLevels);
    return change_level(store, request);
  });
}

}  // namespace arbiter
