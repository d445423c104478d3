#include <algorithm>
#include <cmath>

#include <arbiter/v1/tune_service.pb.h>

#include "api/services.hpp"
#include "scheduler/job_key.hpp"
#include "scheduler/tuning_runner.hpp"
#include "store/checkpoint.hpp"

namespace arbiter {
namespace {

// The player with its starting values. It is also tried at both ends of the ranges and between
// them, so that a value that it refuses is an error now and not a forfeit later.
PlayerHandle player_to_tune(Referee& referee, const Rules& rules,
                            const v1::TunePlayerRequest& request, const Principal& principal) {
  const auto& given = request.settings().options();
  const OptionMap options = complete_options(rules, {given.begin(), given.end()});
  const auto with = [&](const auto& value_of) {
    PlayerSpec spec = PlayerSpec::parse(request.player());
    for (const v1::Parameter& parameter : request.parameters()) {
      spec.options[parameter.key()] = stats::value_text(parameter, value_of(parameter));
    }
    return referee.resolve(to_string(spec), rules, options, principal);
  };
  PlayerHandle player = with([](const auto& parameter) { return parameter.start(); });
  if (!player->tuner()) throw Error(Error::Invalid, "only a plugin or a program can be tuned");
  for (const double share : {0.0, 0.3719, 1.0}) {
    with(
        [&](const auto& parameter) { return std::lerp(parameter.low(), parameter.high(), share); });
  }
  return player;
}

void tune_player(Referee& referee, const v1::TunePlayerRequest& request, Call& call) {
  call.principal().require(Permission::TunePlayers);
  const std::vector parameters(request.parameters().begin(), request.parameters().end());
  stats::validate(parameters);
  v1::MatchSettings settings = request.settings();
  const Rules& rules = referee.pin_rules(settings, call.principal());
  const PlayerHandle player = player_to_tune(referee, rules, request, call.principal());
  if (settings.jobs() == 0) settings.set_jobs(referee.cores().cores());

  // Up to four jobs, their number makes no difference to the result.
  JobProgress progress{.lag = 2 * std::clamp(settings.jobs(), 4, tournament::max_jobs)};
  std::optional<Checkpoint> checkpoint;
  if (request.resumption() != v1::RESUMPTION_UNSPECIFIED) {
    std::string particulars = "tuning";
    for (const v1::Parameter& parameter : parameters) particulars += parameter.SerializeAsString();
    checkpoint.emplace(referee.store(), job_key(referee, settings, {player->facts()}, particulars));
  }
  if (request.resumption() == v1::RESUMPTION_CONTINUE && checkpoint->earlier()) {
    progress = *checkpoint->earlier();
    settings.set_seed(progress.seed);
  }
  tournament::Tuning tuning(referee.registry(), settings, parameters, player->facts(),
                            progress.lag);
  tuning.restore(progress.results);
  progress.seed = tuning.settings().seed();
  const auto save = [&](const std::string& results) {
    progress.results = results;
    if (checkpoint) checkpoint->save(progress);
  };
  TuningRunner(
      std::move(tuning), player,
      [&](v1::TunePlayerResponse response) { call.send(std::move(response)); }, save)
      .play(referee, call.stop_token());
  if (checkpoint) checkpoint->finish();
}

}  // namespace

void add_tune_service(Router& router, Referee& referee) {
  router.stream<v1::TunePlayerRequest>(
      [&referee](const auto& request, Call& call) { tune_player(referee, request, call); });
}

}  // namespace arbiter
