// The table of tournaments. Their games are in the table of games, with the name as their event.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "store/database.hpp"
#include "store/lease.hpp"

namespace arbiter {

struct StoredTournament {
  v1::Tournament standings;
  std::string conditions;  // a hash of the settings that decide how a game goes
};

// Adds it, or replaces the one of its name. While its state is running, it belongs to `lease`.
void save_tournament(Database& database, const StoredTournament& tournament, const Lease& lease);

// In what these give, a tournament whose referee died is stopped. load_tournament throws
// Error::BadData for damaged standings, and a damaged summary has a name but no state.
std::optional<StoredTournament> load_tournament(Database& database, const std::string& name,
                                                const Lease& lease);
std::optional<v1::TournamentSummary> load_summary(Database& database, const std::string& name,
                                                  const Lease& lease);

bool has_damaged_standings(Database& database, const std::string& name);

// The spec of a tournament's last run. With its games, that gives its standings again.
void save_spec(Database& database, const v1::TournamentSpec& spec);
// Nothing if there is none, or it is damaged.
std::optional<v1::TournamentSpec> load_spec(Database& database, const std::string& name);

// The newest first. The token is 0 for the first page, and comes back as 0 after the last.
std::vector<v1::TournamentSummary> list_tournaments(Database& database, const Lease& lease,
                                                    int count, std::int64_t& token);

}  // namespace arbiter
