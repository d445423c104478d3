// A tournament on one machine.
#include "scheduler/tournament_handlers.hpp"

#include <optional>

#include <arbiter/text.hpp>

#include "files/scratch_folder.hpp"
#include "scheduler/standings_publisher.hpp"
#include "store/games.hpp"
#include "system/resources.hpp"

namespace arbiter::tournament {
namespace {

// Under a test the jobs wait for each other after each wave, so a wave is many games for each.
constexpr int pairs_per_wave_and_job = 50;

}  // namespace

Players TournamentHandlers::prepare(v1::TournamentSpec& spec,
                                    const std::filesystem::path& build_cache) const {
  const auto earlier = earlier_run(referee.store(), spec.name());
  v1::MatchSettings& settings = *spec.mutable_settings();
  if (earlier && !settings.has_seed()) settings.set_seed(earlier->standings.settings().seed());
  const Conditions conditions(settings);
  settings.set_seed(conditions.settings().seed());
  validate(spec, conditions);
  if (earlier && earlier->conditions != conditions.identity()) {
    v1::TournamentUpdate update;
    update.set_notice("the last run of " + quote(spec.name()) +
                      " had another game, clock, openings or seed, so its games do not count here");
    send(update);
  }
  return EntryBuilder{referee.resolver(), conditions, build_cache,
                      referee_settings.resolver.trusted, stop}
      .admit(spec, [&](int ready) {
        v1::TournamentUpdate update;
        update.set_entries_ready(ready);
        send(update);
      });
}

void TournamentHandlers::run(const v1::RunTournamentRequest& request) const {
  Store& store = referee.store();
  std::optional<ScratchFolder> scratch;
  const std::filesystem::path build_cache =
      referee_settings.database == in_memory
          ? scratch.emplace().path()
          : std::filesystem::absolute(referee_settings.database).concat("-entries");
  v1::TournamentSpec spec = request.spec();
  const Players players = prepare(spec, build_cache);
  TournamentState state(spec,
                        pairs_per_wave_and_job * std::max(spec.settings().jobs(), core_count()));
  TournamentRunner runner(std::move(state), stored_results(store, spec.name()));
  runner.set_players(players);
  runner.pending_games();  // counts the games that earlier runs played
  StandingsPublisher publisher(store, runner);
  v1::TournamentUpdate update;
  *update.mutable_progress() = runner.read(std::mem_fn(&TournamentState::summary));
  send(update);

  const auto publish = [&](int /*played*/) {
    if (const auto news = publisher.publish_progress()) {
      *update.mutable_progress() = news->summary();
      send(update);
    }
  };
  const int played = runner.play(referee, {.stop = stop, .on_progress = publish});
  if (!runner.pending_games().empty()) throw_if_stopped();

  update.Clear();
  update.set_games_played(played);
  *update.mutable_tournament() = publisher.publish_final();
  send(update);
  if (request.with_records()) send_records(runner);
}

void TournamentHandlers::send_records(const TournamentRunner& runner) const {
  constexpr std::size_t full_message = 1 << 20;
  v1::TournamentUpdate update;
  std::size_t bytes = 0;
  for (const std::int64_t id : runner.read(std::mem_fn(&TournamentState::game_ids))) {
    auto record = referee.store().read([&](Database& database) { return load_game(database, id); });
    bytes += record.ByteSizeLong();
    *update.add_records() = std::move(record);
    if (bytes < full_message) continue;
    throw_if_stopped();
    send(std::exchange(update, {}));
    bytes = 0;
  }
  send(update);
}

void TournamentHandlers::throw_if_stopped() const {
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the tournament was stopped");
}

}  // namespace arbiter::tournament
