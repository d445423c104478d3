#include "scheduler/standings_publisher.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "store/games.hpp"
#include "tournament/standings.hpp"

namespace arbiter::tournament {
namespace {

void require_idle(const v1::TournamentSummary& summary) {
  if (summary.state() != v1::TOURNAMENT_STATE_RUNNING) return;
  throw Error(Error::Refused, "the tournament " + quote(summary.name()) + " is running already");
}

}  // namespace

Results stored_results(Store& store, const std::string& name) {
  Results results;
  store.read([&](Database& database) {
    visit_games(database, {.event = name}, [&](const v1::GameRecord& record) {
      if (is_decided(record)) results[record.event_key()] = result_of(record);
      return true;
    });
  });
  return results;
}

std::optional<StoredTournament> earlier_run(Store& store, const std::string& name) {
  auto earlier = store.read(
      [&](Database& database) { return load_tournament(database, name, store.lease()); });
  if (earlier) require_idle(earlier->standings.summary());
  return earlier;
}

StandingsPublisher::StandingsPublisher(Store& store, const TournamentRunner& runner)
    : store_(store), runner_(runner) {
  games_published_ = games_at_first_ =
      runner.read([](const TournamentState& state) { return state.scoreboard().games(); });
  StoredTournament first = snapshot();
  v1::TournamentSummary& summary = *first.standings.mutable_summary();
  store.write_and_wait([&](Database& database) {
    if (const auto earlier = load_summary(database, summary.name(), store.lease())) {
      require_idle(*earlier);
      started_ms_ = earlier->started_ms();
      summary.set_started_ms(started_ms_);
    }
    save_tournament(database, first, store.lease());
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
  const int played = summary.games() - games_at_first_;
  if (played > 0 && !stored.standings.settings().has_sprt()) {
    const std::chrono::duration<double> spent = now() - began_;
    const double seconds = spent.count() * (summary.games_planned() - summary.games()) / played;
    summary.set_seconds_left(static_cast<int>(std::min(seconds, 1e9)));
  }
  return stored;
}

std::optional<v1::Tournament> StandingsPublisher::publish_progress() {
  const int games =
      runner_.read([](const TournamentState& state) { return state.scoreboard().games(); });
  if (games == games_published_) return std::nullopt;
  games_published_ = games;
  StoredTournament stored = snapshot();
  store_.write([stored, &lease = store_.lease()](
                   Database& database) { save_tournament(database, stored, lease); },
               [](const std::optional<Error>& /*failure*/) {});  // the next game's will be heeded
  return std::move(stored.standings);
}

v1::Tournament StandingsPublisher::publish_final() {
  StoredTournament stored = snapshot();
  v1::TournamentSummary& summary = *stored.standings.mutable_summary();
  if (summary.state() == v1::TOURNAMENT_STATE_RUNNING) {
    summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
  }
  summary.clear_seconds_left();
  store_.write_and_wait(
      [&](Database& database) { save_tournament(database, stored, store_.lease()); });
  closed_ = true;
  return std::move(stored.standings);
}

}  // namespace arbiter::tournament
