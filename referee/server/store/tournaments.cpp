#include "store/tournaments.hpp"

namespace arbiter {
namespace {

// From a row that begins with the summary and the owner.
v1::TournamentSummary summary_in(const Rows& rows, const Lease& lease) {
  auto summary = rows.message<v1::TournamentSummary>(0);
  if (summary.state() == v1::TOURNAMENT_STATE_RUNNING && !lease.is_alive(rows.integer(1))) {
    summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
    summary.clear_seconds_left();
  }
  return summary;
}

}  // namespace

void save_tournament(Database& database, const StoredTournament& tournament, const Lease& lease) {
  const v1::TournamentSummary& summary = tournament.standings.summary();
  const std::string summary_bytes = summary.SerializeAsString();
  const std::string standings_bytes = tournament.standings.SerializeAsString();
  database.run(
      "INSERT INTO tournaments (name, owner, conditions, summary, standings) "
      "VALUES (?1, ?2, ?3, ?4, ?5) "
      "ON CONFLICT (name) DO UPDATE SET owner = ?2, conditions = ?3, summary = ?4, standings = ?5",
      summary.name(), summary.state() == v1::TOURNAMENT_STATE_RUNNING ? lease.id() : 0,
      tournament.conditions, Blob{summary_bytes}, Blob{standings_bytes});
}

std::optional<StoredTournament> load_tournament(Database& database, const std::string& name,
                                                const Lease& lease) {
  Rows rows = database.query(
      "SELECT summary, owner, standings, conditions FROM tournaments WHERE name = ?", name);
  if (!rows.next()) return std::nullopt;
  StoredTournament stored{rows.message<v1::Tournament>(2), std::string(rows.text(3))};
  *stored.standings.mutable_summary() = summary_in(rows, lease);
  return stored;
}

std::optional<v1::TournamentSummary> load_summary(Database& database, const std::string& name,
                                                  const Lease& lease) {
  Rows rows = database.query("SELECT summary, owner FROM tournaments WHERE name = ?", name);
  return rows.next() ? std::optional(summary_in(rows, lease)) : std::nullopt;
}

std::vector<v1::TournamentSummary> list_tournaments(Database& database, const Lease& lease,
                                                    int count, std::int64_t& token) {
  Rows rows =
      database.query("SELECT summary, owner, id FROM tournaments WHERE id <= ? ORDER BY id DESC",
                     token == 0 ? INT64_MAX : token);
  std::vector<v1::TournamentSummary> summaries;
  for (token = 0; token == 0 && rows.next();) {
    if (std::ssize(summaries) == count) {
      token = rows.integer(2);
    } else {
      summaries.push_back(summary_in(rows, lease));
    }
  }
  return summaries;
}

}  // namespace arbiter
