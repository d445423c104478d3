#include "arena/entrants.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace arbiter::arena {

const std::string& Entrant::real_name() const {
  const AccountRow& first = members.front();
  return first.stored.team().empty() ? first.student().name() : first.stored.team();
}

std::vector<Entrant> load_entrants(Database& database, const ArenaRow& arena) {
  std::vector<Entrant> entrants;
  std::map<std::int64_t, std::size_t> places;
  for (AccountRow& account : load_accounts(database, arena.id)) {
    if (account.entrant == 0 || account.stored.dropped()) continue;
    const auto [place, is_new] = places.try_emplace(account.entrant, entrants.size());
    if (is_new)
      entrants.push_back({account.entrant, {}, playing_version(database, account.entrant)});
    entrants[place->second].members.push_back(std::move(account));
  }
  std::set<std::string> taken;
  for (const v1::Entry& baseline : arena.spec().tournament().entries()) {
    taken.insert(baseline.name());
  }
  for (Entrant& entrant : entrants) {
    const std::string& name = arena.spec().show_names()
                                  ? entrant.real_name()
                                  : entrant.members.front().stored.pseudonym();
    entrant.public_name = name;
    for (int number = 2; !taken.insert(entrant.public_name).second; ++number) {
      entrant.public_name = fmt::format("{} ({})", name, number);
    }
  }
  return entrants;
}

std::int64_t deadline_of(const ArenaRow& arena, const std::vector<AccountRow>& members) {
  std::int64_t deadline = arena.spec().deadline_ms();
  for (const AccountRow& member : members) {
    if (deadline == 0 || member.stored.dropped()) continue;
    deadline = std::max(deadline, member.stored.extension_ms());
  }
  return deadline;
}

std::string key_of(const VersionRow& version) {
  return fmt::format("{} {}", version.entrant, version.stored.content());
}

std::string baseline_key(const std::string& name) { return "baseline " + name; }

}  // namespace arbiter::arena
