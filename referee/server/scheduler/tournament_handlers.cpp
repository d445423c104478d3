// A tournament on one machine.
#include "scheduler/tournament_handlers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "entries/interface.hpp"
#include "entries/source_player.hpp"
#include "errors/catch_error.hpp"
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

// A baseline that is misspelt is the rubric's mistake, so the error names its line.
void require_rubric_players(PlayerResolver& resolver, const Conditions& conditions,
                            const v1::TournamentSpec& spec) {
  for (const v1::ScoreThreshold& threshold : spec.rubric().scores()) {
    const auto entry = std::ranges::find(spec.entries(), threshold.baseline(), &v1::Entry::name);
    if (entry->player().empty() || threshold.place().empty()) continue;
    const auto error = catch_error([&] {
      if (const PlayerSpec player = PlayerSpec::parse(entry->player()); !player.is_path()) {
        resolver.resolve(entry->player(), conditions.rules(), conditions.options());
      } else if (std::error_code unreadable; !std::filesystem::exists(player.name, unreadable)) {
        throw Error(Error::NotFound, "cannot find " + quote(player.name));
      }
    });
    if (!error) continue;
    const bool is_ours = error->kind() == Error::Refused || error->kind() == Error::Failed;
    throw is_ours ? *error : error->at(threshold.place());
  }
}

}  // namespace

void require_roster_kept(bool had_roster, const v1::TournamentSpec& spec) {
  if (!had_roster || spec.has_roster()) return;
  throw Error(Error::Refused, "the tournament " + quote(spec.name()) +
                                  " has a roster, and without it the students' names would be "
                                  "public; give --roster again, or another --name");
}

void TournamentHandlers::complete(v1::TournamentSpec& spec, const NameClaim& claim) const {
  const std::string asked = spec.name();
  referee.pin_rules(*spec.mutable_settings(), Principal::the_operator());
  spec.set_name(claim.name());
  spec.set_limits(referee.resolver().limits_text());
  const auto earlier = read_tournament(referee.registry(), referee.store(), spec.name());
  require_roster_kept(earlier && earlier->standings.has_roster(), spec);
  suit_settings_to_interfaces(spec);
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
  if (earlier && spec.has_roster() && !gains_roster) {
    rename_students(referee.store(), earlier->standings, spec);
  }
  if (!earlier && spec.name() != asked) {
    notify(fmt::format(
        "the tournament {} came from another folder or file, or from Arbiter 1.0. It is kept, and "
        "its games do not count here: this one is {}, and is played from the start",
        quote(asked), quote(spec.name())));
  } else if (earlier && earlier->conditions != conditions.identity()) {
    notify(
        fmt::format("the last run of {} had another game, build of its rules, clock, openings, "
                    "seed or limit on players, or was "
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
  require_rubric_players(referee.resolver(), conditions, spec);
  return EntryBuilder{referee.resolver(), conditions, build_cache,
                      referee_settings.resolver.trusted, stop}
      .admit(spec, [&](int ready) {
        v1::TournamentUpdate update;
        update.set_entries_ready(ready);
        send(update);
      });
}

void TournamentHandlers::run(const v1::RunTournamentRequest& request) const {
  const Instant began = now();
  Store& store = referee.store();
  v1::TournamentSpec spec = request.spec();
  const NameClaim claim(store, spec);
  complete(spec, claim);
  if (spec.settings().jobs() == 0) spec.mutable_settings()->set_jobs(referee.cores().cores());
  const Players players = build_entries(spec, build_cache_of(referee_settings.database));
  if (check_entries) check_entries(spec);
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

  const Duration limit(request.time_limit_us());
  std::stop_source stop_playing;
  const std::stop_callback on_stop(stop, [&] { stop_playing.request_stop(); });
  const auto publish = [&](int /*played*/) {
    if (limit.count() > 0 && now() - began > limit) stop_playing.request_stop();
    if (const auto news = publisher.publish_progress()) {
      *update.mutable_progress() = news->summary();
      send(update);
    }
  };
  const int played =
      runner.play(referee, {.stop = stop_playing.get_token(), .on_progress = publish});
  if (!runner.pending_games().empty()) {
    throw_if_stopped();
    end_at_time_limit(runner, limit);
  }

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
  for (const bool extra : {false, true}) {
    const auto ids = extra ? &TournamentState::extra_game_ids : &TournamentState::game_ids;
    for (const std::int64_t id : runner.read(std::mem_fn(ids))) {
      v1::GameRecord& record = extra ? *update.add_extra_records() : *update.add_records();
      record = referee.store().read([&](Database& database) { return load_game(database, id); });
      bytes += record.ByteSizeLong();
      if (bytes < full_message) continue;
      throw_if_stopped();
      send(std::exchange(update, {}));
      bytes = 0;
    }
  }
  send(update);
}

void TournamentHandlers::end_at_time_limit(TournamentRunner& runner, Duration limit) const {
  const std::string passed = "the time limit of " + format_duration(limit) + " passed";
  if (runner.forgo_extra_games()) return notify(passed + ", so some extra games were left out");
  const v1::TournamentSummary summary = runner.read(std::mem_fn(&TournamentState::summary));
  throw Error(
      Error::OverLimit,
      fmt::format("{} after {} of the {} games; give fewer games, a shorter clock or more time",
                  passed, summary.games() + summary.extra_games(),
                  summary.games_planned() + summary.extra_games_planned()));
}

void TournamentHandlers::throw_if_stopped() const {
  if (stop.stop_requested()) throw Error(Error::Cancelled, "the tournament was stopped");
}

}  // namespace arbiter::tournament
