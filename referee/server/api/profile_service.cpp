#include <fmt/format.h>

#include "api/paging.hpp"
#include "api/services.hpp"
#include "game/adaptive_level.hpp"
#include "games/registry.hpp"
#include "log/log.hpp"
#include "quota/daily_allowance.hpp"
#include "store/claimed_names.hpp"
#include "store/guests.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

int levels_of(const Rules& rules) { return static_cast<int>(rules.levels.size()); }

v1::Profile with_outlook(const Rules& rules, v1::Profile profile) {
  profile.set_outlook(outlook(profile, levels_of(rules)));
  return profile;
}

std::string required_name(const std::string& given) {
  std::string name = checked_name(given);
  if (name.empty()) throw Error(Error::Invalid, "a profile needs a name");
  return name;
}

v1::GetProfileResponse get_profile(Referee& referee, const v1::GetProfileRequest& request) {
  const std::string name = required_name(request.name());
  const Rules& rules = referee.registry().find(request.game());
  const auto found = referee.store().read([&](Database& database) {
    return find_profile(database, name, rules.name, levels_of(rules));
  });
  v1::GetProfileResponse response;
  *response.mutable_profile() = with_outlook(rules, found.value_or(new_profile(name, rules.name)));
  response.set_known(found.has_value());
  response.set_needs_key(needs_key(referee.store(), name, request.name_keys()));
  return response;
}

v1::ListProfilesResponse page_of_profiles(Referee& referee,
                                          const v1::ListProfilesRequest& request) {
  const int size = page_size(request);
  const Rules& rules = referee.registry().find(request.game());
  const auto profiles = referee.store().read([&](Database& database) {
    return list_profiles(database, rules.name, request.page_token(), size + 1, levels_of(rules));
  });
  v1::ListProfilesResponse response;
  for (const v1::Profile& profile : profiles) {
    if (response.profiles_size() < size) *response.add_profiles() = with_outlook(rules, profile);
  }
  if (std::ssize(profiles) > size) response.set_next_page_token(profiles[size - 1].name());
  return response;
}

v1::SetLevelResponse change_level(Referee& referee, const v1::SetLevelRequest& request) {
  const std::string name = required_name(request.name());
  const Rules& rules = referee.registry().find(request.game());
  if (rules.levels.empty()) throw Error(Error::Invalid, rules.name + " has no levels");
  if (request.level() < 1 || request.level() > levels_of(rules)) {
    throw Error(Error::Invalid, fmt::format("the level must be from 1 to {}, not {}",
                                            levels_of(rules), request.level()));
  }
  v1::SetLevelResponse response;
  referee.store().write_and_wait([&](Database& database) {
    v1::Profile profile = load_profile(database, name, rules.name, levels_of(rules));
    set_level(profile, request.level(), calendar_ms());
    save_profile(database, profile);
    *response.mutable_profile() = with_outlook(rules, profile);
  });
  return response;
}

v1::ClaimNameResponse claim_for(Referee& referee, const v1::ClaimNameRequest& request,
                                const std::optional<Caller>& caller, DailyAllowance& new_names) {
  const std::string name = required_name(request.name());
  // Clients claim their own name again before each game, and that is never refused.
  if (caller && !needs_key(referee.store(), name, {})) {
    new_names.require(*caller, {.per_address = 2000, .per_connection = 20});
  }
  v1::ClaimNameResponse response;
  response.set_newly_claimed(claim_name(referee.store(), name, request.key()));
  if (response.newly_claimed()) {
    if (caller) new_names.charge(*caller, 1);
    log_info("the name {} was claimed by {}", quote(name),
             caller ? caller->address : "the operator");
  }
  const std::string guest = checked_name(request.guest());
  if (!guest.empty() && !needs_key(referee.store(), guest, request.guest_keys())) {
    response.set_took_over(take_over_from_guest(referee.store(), guest, name));
  }
  return response;
}

}  // namespace

void add_profile_service(Router& router, Referee& referee) {
  router.unary<v1::GetProfileRequest>(
      [&](const auto& request, Call&) { return get_profile(referee, request); });
  router.unary<v1::ListProfilesRequest>(
      [&](const auto& request, Call&) { return page_of_profiles(referee, request); });
  router.unary<v1::SetLevelRequest>([&](const auto& request, Call& call) {
    call.principal().require(Permission::SetLevels);
    return change_level(referee, request);
  });
  const auto new_names = std::make_shared<DailyAllowance>("names", "new names");
  router.unary<v1::ClaimNameRequest>([&referee, new_names](const auto& request, Call& call) {
    return claim_for(referee, request, call.principal().caller(), *new_names);
  });
  router.unary<v1::ReleaseNameRequest>([&](const auto& request, Call& call) {
    call.principal().require(Permission::ReleaseNames);
    release_name(referee.store(), required_name(request.name()));
    log_info("the name {} was released", quote(request.name()));
    return v1::ReleaseNameResponse();
  });
}

}  // namespace arbiter
