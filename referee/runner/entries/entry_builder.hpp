// Turning a tournament's entries into players.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>
#include <string>

#include <arbiter/v1/tournament_service.pb.h>

#include "agents/player_resolver.hpp"
#include "tournament/conditions.hpp"

namespace arbiter::tournament {

struct SourceBuild;

using Players = std::map<std::string, PlayerHandle>;  // by the entries' names

struct EntryBuilder {
  PlayerResolver& resolver;
  const Conditions& conditions;
  std::filesystem::path build_cache;  // the folder of a BuildCache
  bool trusted;                       // the compiler is not confined
  std::stop_token stop;
  std::function<void(const SourceBuild&)> on_built{};  // for each entry's source, on any thread

  // Builds and loads the entries, several at a time. Each is left with a player and a version, or
  // else with its problem. Throws for a baseline that cannot play, and for a failure that is no
  // entry's fault. `on_ready` is told how many are done, by one thread at a time.
  Players admit(v1::TournamentSpec& spec, const std::function<void(int)>& on_ready) const;
};

// The players of entries that were admitted before, perhaps on another machine. Throws unless they
// are here too, and the same.
Players readmit(PlayerResolver& resolver, const Conditions& conditions,
                const v1::TournamentSpec& spec);

}  // namespace arbiter::tournament
