#include "scheduler/standings_publisher.hpp"

#include <algorithm>
#include <functional>

#include "errors/catch_error.hpp"
#include "store/games.hpp"
#include "tournament/standings.hpp"

namespace arbiter::tournament {
namespace {

int games_with_extras(const TournamentState& state) {
  const v1::TournamentSummary summary = state.summary();
  return summary.games() + summary.extra_games();
}

}  // namespace

StandingsPublisher::StandingsPublisher(Store& store, const TournamentRunner& runner)
    : store_(store), runner_(runner) {
  games_published_ = games_at_first_ = runner.read(games_with_extras);
  StoredTournament first = snapshot();
  v1::TournamentSummary& summary = *first.standings.mutable_summary();
  const auto earlier = store.read(
      [&](Database& database) { return load_summary(database, summary.name(), store.lease()); });
  if (earlier && earlier->started_ms() != 0) started_ms_ = earlier->started_ms();
  summary.set_started_ms(started_ms_);
  save_and_mark_games(first);
}

void StandingsPublisher::save_and_mark_games(const StoredTournament& tournament) {
  auto counted = runner_.read(std::mem_fn(&TournamentState::game_ids));
  const auto extra = runner_.read(std::mem_fn(&TournamentState::extra_game_ids));
  counted.insert(counted.end(), extra.begin(), extra.end());
  const std::string& name = tournament.standings.summary().name();
  const v1::TournamentSpec spec =
      runner_.read([](const TournamentState& state) { return state.spec(); });
  store_.flush();
  // Reading a damaged page would fail every write in the same commit, so this is read apart.
  const auto uncounted = store_.read(
      [&](Database& database) { return uncounted_games(database, name, std::move(counted)); });
  store_.write_and_wait([&](Database& database) {
    save_spec(database, spec);
    save_tournament(database, tournament, store_.lease());
    mark_uncounted(database, name, uncounted, extra);
  });
}

StandingsPublisher::~StandingsPublisher() {
  if (!closed_) std::ignore = catch_error([&] { publish_final(); });
}

StoredTournament StandingsPublisher::snapshot() const {
  StoredTournament stored = runner_.read([](const TournamentState& state) {
    return StoredTournament{standings_of(state), state.conditions().identity()};
  });
  v1::TournamentSummary& summary = *stored.standings.mutable_summary();
  summary.set_started_ms(started_ms_);
  summary.set_updated_ms(calendar_ms());
  const int games = summary.games() + summary.extra_games();
  const int played = games - games_at_first_;
  if (played > 0 && !stored.standings.settings().has_sprt()) {
    const std::chrono::duration<double> spent = now() - began_;
    const double seconds =
        spent.count() * (summary.games_planned() + summary.extra_games_planned() - games) / played;
    summary.set_seconds_left(static_cast<int>(std::min(seconds, 1e9)));
  }
  return stored;
}

std::optional<v1::Tournament> StandingsPublisher::publish_progress() {
  const int games = runner_.read(games_with_extras);
  if (games == games_published_) return std::nullopt;
  games_published_ = games;
  StoredTournament stored = snapshot();
  store_.write(
      [stored, &lease = store_.lease()](Database& database) {
        save_tournament(database, stored, lease);
      },
      [](const std::optional<Error>& /*failure*/) {});  // a failing store stops the next game
  return std::move(stored.standings);
}

v1::Tournament StandingsPublisher::publish_final() {
  StoredTournament stored = snapshot();
  v1::TournamentSummary& summary = *stored.standings.mutable_summary();
  if (summary.state() == v1::TOURNAMENT_STATE_RUNNING) {
    summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
  }
  summary.clear_seconds_left();
  save_and_mark_games(stored);
  closed_ = true;
  return std::move(stored.standings);
}

}  // namespace arbiter::tournament
