#include "store/tournaments.hpp"

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

namespace arbiter {
namespace {

// From a row that begins with the name, the summary and the owner. A damaged summary comes back
// with its name alone.
v1::TournamentSummary summary_in(const Rows& rows, const Lease& lease) {
  auto summary = rows.message<v1::TournamentSummary>(1).value_or(v1::TournamentSummary());
  if (summary.name() != rows.text(0)) {
    summary.Clear();
    summary.set_name(printable(rows.text(0)));
  }
  if (summary.state() == v1::TOURNAMENT_STATE_RUNNING && !lease.is_alive(rows.integer(2))) {
    summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
    summary.clear_seconds_left();
  }
  return summary;
}

// From such a row that goes on with the standings. Nothing if either message is damaged.
std::optional<v1::Tournament> standings_in(const Rows& rows) {
  const auto summary = rows.message<v1::TournamentSummary>(1);
  auto standings = rows.message<v1::Tournament>(3);
  const bool sound = summary && summary->name() == rows.text(0) &&
                     summary->state() != v1::TOURNAMENT_STATE_UNSPECIFIED && standings &&
                     standings->summary().name() == rows.text(0) &&
                     standings->standings_size() == summary->entries();
  return sound ? std::move(standings) : std::nullopt;
}

Rows tournament_row(Database& database, const std::string& name) {
  return database.query(
      "SELECT name, summary, owner, standings, conditions FROM tournaments WHERE name = ?", name);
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
  Rows rows = tournament_row(database, name);
  if (!rows.next()) return std::nullopt;
  auto standings = standings_in(rows);
  if (!standings) throw Error(Error::BadData, "the standings of " + quote(name) + " are damaged");
  *standings->mutable_summary() = summary_in(rows, lease);
  return StoredTournament{std::move(*standings), std::string(rows.text(4))};
}

bool has_damaged_standings(Database& database, const std::string& name) {
  bool damaged = true;
  survives_damage([&] {
    Rows rows = tournament_row(database, name);
    damaged = rows.next() && !standings_in(rows);
  });
  return damaged;
}

std::optional<v1::TournamentSummary> load_summary(Database& database, const std::string& name,
                                                  const Lease& lease) {
  Rows rows = database.query("SELECT name, summary, owner FROM tournaments WHERE name = ?", name);
  return rows.next() ? std::optional(summary_in(rows, lease)) : std::nullopt;
}

void save_spec(Database& database, const v1::TournamentSpec& spec) {
  database.run("INSERT OR REPLACE INTO tournament_specs VALUES (?, ?)", spec.name(),
               Blob{spec.SerializeAsString()});
}

std::optional<v1::TournamentSpec> load_spec(Database& database, const std::string& name) {
  std::optional<v1::TournamentSpec> spec;
  survives_damage([&] {
    Rows rows = database.query("SELECT spec FROM tournament_specs WHERE name = ?", name);
    if (rows.next()) spec = rows.message<v1::TournamentSpec>(0);
  });
  return spec && spec->name() == name ? spec : std::nullopt;
}

std::vector<v1::TournamentSummary> list_tournaments(Database& database, const Lease& lease,
                                                    int count, std::int64_t& token) {
  Rows rows = database.query(
      "SELECT name, summary, owner, id FROM tournaments WHERE id <= ? ORDER BY id DESC",
      token == 0 ? INT64_MAX : token);
  std::vector<v1::TournamentSummary> summaries;
  for (token = 0; token == 0 && rows.next();) {
    if (std::ssize(summaries) == count) {
      token = rows.integer(3);
    } else {
      summaries.push_back(summary_in(rows, lease));
    }
  }
  return summaries;
}

}  // namespace arbiter
