// A tournament's stored standings, which are rebuilt from its games if they are damaged.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "games/registry.hpp"
#include "store/store.hpp"
#include "store/tournaments.hpp"

namespace arbiter::tournament {

// As load_tournament and list_tournaments.
std::optional<StoredTournament> read_tournament(const RulesRegistry& registry, Store& store,
                                                const std::string& name);
std::vector<v1::TournamentSummary> read_tournaments(const RulesRegistry& registry, Store& store,
                                                    int count, std::int64_t& token);

}  // namespace arbiter::tournament
