// A tournament on one machine.
#include "scheduler/tournament_handlers.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include <arbiter/text.hpp>

#include "files/scratch_folder.hpp"
#include "game/time_control.hpp"
#include "scheduler/standings_publisher.hpp"
#include "scheduler/stored_games.hpp"
#include "scheduler/stored_standings.hpp"
#include "store/games.hpp"
#include "system/resources.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::tournament {
namespace {

// In an SPRT all jobs wait at the end of each wave, so a wave holds many games for each job.
constexpr int pairs_per_wave_and_job = 50;

}  // namespace

std::string TournamentHandlers::limits() const {
  const ResolverSettings& resolver = referee_settings.resolver;
  return fmt::format("--max-memory {} --max-threads {} --startup-time {}{}",
                     resolver.limits.memory_mb, resolver.limits.threads,
                     format_duration(resolver.limits.startup),
                     resolver.trusted ? " --trusted" : "");
}

void TournamentHandlers::complete(v1::TournamentSpec& spec, const NameClaim& claim) const {
  const std::string asked = spec.name();
  spec.set_name(claim.name());
  spec.set_limits(limits());
  const auto earlier = read_tournament(referee.registry(), referee.store(), spec.name());
  v1::MatchSettings& settings = *spec.mutable_settings();
  // With the seed of a run that had real names, the same games would give the pseudonyms away.
  const bool gains_roster = spec.has_roster() && earlier && !earlier->standings.has_roster();
  if (earlier && !settings.has_seed() && !gains_roster) {
    settings.set_seed(earlier->standings.settings().seed());
  }
  if (earlier && spec.has_roster() && !gains_roster) {
    spec.mutable_roster()->set_pseudonym_key(earlier->standings.roster().pseudonym_key());
  }
  give_pseudonyms(spec);
  const Conditions conditions(referee.registry(), settings, spec.limits());
  settings.set_seed(conditions.settings().seed());
  validate(spec, conditions);
  if (earlier && spec.has_roster()) rename_students(store, earlier->standings, spec);
  if (!earlier && spec.name() != asked) {
    notify(fmt::format(
        "the tournament {} came from another folder or file, or from Arbiter 1.0. It is kept, and "
        "its games do not count here: this one is {}, and is played from the start",
        quote(asked), quote(spec.name())));
  } else if (earlier && earlier->conditions != conditions.identity()) {
    notify(fmt::format(
        "the last run of {} had another game, clock, openings, seed or limit on players, or was "
        "made by Arbiter 1.0, so its games do not count here and are played again",
        quote(spec.name())));
  }
}

void TournamentHandlers::notify(const std::string& notice) const {
  v1::TournamentUpdate update;
  update.set_notice(notice);
  send(update);
}

Players TournamentHandlers::build_entries(v1::TournamentSpec& spec,
                                          const std::filesystem::path& build_cache) const {
  const Conditions conditions(referee.registry(), spec.settings());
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
  const NameClaim claim(store, spec);
  complete(spec, claim);
  if (spec.settings().jobs() == 0) spec.mutable_settings()->set_jobs(referee.cores().cores());
  const Players players = build_entries(spec, build_cache);
  TournamentState state(referee.registry(), spec,
                        pairs_per_wave_and_job * std::max(spec.settings().jobs(), core_count()));
  TournamentRunner runner(std::move(state), stored_results(referee.registry(), store, spec.name()),
                          copier_for(store));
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
