#include "scheduler/stored_standings.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "errors/catch_error.hpp"
#include "game/status.hpp"
#include "log/log.hpp"
#include "scheduler/stored_games.hpp"
#include "tournament/standings.hpp"

namespace arbiter::tournament {
namespace {

// What a rerun would publish before it played anything.
StoredTournament standings_from_spec(const RulesRegistry& registry, Store& store,
                                     const v1::TournamentSpec& spec) {
  constexpr int pairs_per_wave = 50;
  TournamentState fresh(registry, spec, pairs_per_wave);
  TournamentRunner runner(std::move(fresh), stored_results(registry, store, spec.name()), {});
  runner.pending_games();
  return runner.read([](const TournamentState& state) {
    return StoredTournament{standings_of(state), state.conditions().identity()};
  });
}

void add_to_standing(const v1::Result& result, int seat, v1::Standing& standing) {
  v1::Tally& tally = *standing.mutable_tally();
  if (result.has_winner() && result.winner() == seat) {
    tally.set_wins(tally.wins() + 1);
  } else if (result.has_winner() || result.has_loser()) {
    tally.set_losses(tally.losses() + 1);
  } else {
    tally.set_draws(tally.draws() + 1);
  }
  tally.set_games(tally.games() + 1);
  standing.set_points(tally.wins() + tally.draws() / 2.0);
  standing.set_score(standing.points() / tally.games());
}

// Without a spec, as for a tournament of 1.0, the games give no more than each entry's results.
StoredTournament standings_from_games(Database& database, const std::string& name) {
  v1::Tournament tournament;
  v1::TournamentSummary& summary = *tournament.mutable_summary();
  summary.set_name(name);
  summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
  std::map<std::string, v1::Standing> by_name;
  visit_games(database, {.event = name}, [&](const v1::GameRecord& game) {
    if (!is_decided(game) || game.event_key().empty() || is_superseded(database, game.id())) {
      return true;
    }
    summary.set_game(game.game());
    summary.set_games(summary.games() + 1);
    for (int seat = 0; seat < game.seats_size(); ++seat) {
      v1::Standing& standing = by_name[game.seats(seat).name()];
      standing.mutable_tally()->set_name(game.seats(seat).name());
      add_to_standing(game.result(), seat, standing);
    }
    return true;
  });
  auto& standings = *tournament.mutable_standings();
  for (auto& [entry, standing] : by_name) standings.Add(std::move(standing));
  std::stable_sort(standings.begin(), standings.end(), [](const auto& one, const auto& other) {
    return one.points() > other.points();
  });
  for (int place = 0; place < standings.size(); ++place) {
    const bool level = place > 0 && standings[place].points() == standings[place - 1].points();
    standings[place].set_rank(level ? standings[place - 1].rank() : place + 1);
    standings[place].set_best_rank(1);
    standings[place].set_worst_rank(standings.size());
  }
  summary.set_entries(standings.size());
  summary.set_games_planned(summary.games());
  tournament.mutable_settings()->set_game(summary.game());
  tournament.mutable_settings()->set_seed(unguessable_seed() >> 11U);  // a rerun takes it over
  tournament.add_warnings(
      "The standings were damaged, and the settings are lost. These are the results of all games "
      "that are stored under this name, without ratings.");
  return {std::move(tournament), ""};
}

StoredTournament rebuild_standings(const RulesRegistry& registry, Store& store,
                                   const std::string& name) {
  log_warning("the standings of {} are damaged, and are rebuilt from its games", quote(name));
  StoredTournament stored;
  const auto spec = store.read([&](Database& database) { return load_spec(database, name); });
  if (spec && !catch_error([&] { rules_for(registry, spec->settings()); })) {
    stored = standings_from_spec(registry, store, *spec);
  } else {
    stored = store.read([&](Database& database) { return standings_from_games(database, name); });
  }
  v1::TournamentSummary& summary = *stored.standings.mutable_summary();
  if (summary.state() == v1::TOURNAMENT_STATE_RUNNING) {
    summary.set_state(v1::TOURNAMENT_STATE_STOPPED);
  }
  summary.set_updated_ms(calendar_ms());
  store.read([&](Database& database) {
    visit_games(
        database, {.event = name},
        [&](const v1::GameRecord& first) {
          summary.set_started_ms(first.started_ms());
          return false;
        },
        [](std::int64_t /*damaged_id*/) {});
  });
  const auto failure = catch_error([&] {
    store.write_and_wait([&](Database& database) {
      // A run of the tournament may have stored newer ones meanwhile.
      if (has_damaged_standings(database, name)) save_tournament(database, stored, store.lease());
    });
  });
  if (failure) log_warning("the rebuilt standings are not stored: {}", failure->what());
  return stored;
}

}  // namespace

std::optional<StoredTournament> read_tournament(const RulesRegistry& registry, Store& store,
                                                const std::string& name) {
  std::optional<StoredTournament> stored;
  const auto load = [&] {
    return store.read([&](Database& database) {
      return survives_damage([&] { stored = load_tournament(database, name, store.lease()); });
    });
  };
  if (load()) return stored;
  static std::mutex one_rebuild_at_a_time;
  const std::scoped_lock lock(one_rebuild_at_a_time);
  return load() ? stored : rebuild_standings(registry, store, name);
}

std::vector<v1::TournamentSummary> read_tournaments(const RulesRegistry& registry, Store& store,
                                                    int count, std::int64_t& token) {
  auto summaries = store.read(
      [&](Database& database) { return list_tournaments(database, store.lease(), count, token); });
  for (v1::TournamentSummary& summary : summaries) {
    if (summary.state() != v1::TOURNAMENT_STATE_UNSPECIFIED) continue;
    const auto failure = catch_error([&] {
      summary = read_tournament(registry, store, summary.name()).value().standings.summary();
    });
    if (failure) log_warning("{} cannot be rebuilt: {}", quote(summary.name()), failure->what());
  }
  return summaries;
}

}  // namespace arbiter::tournament
