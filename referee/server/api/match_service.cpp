#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include <arbiter/v1/match_service.pb.h>

#include "api/services.hpp"
#include "games/registry.hpp"
#include "scheduler/job_key.hpp"
#include "scheduler/match_runner.hpp"
#include "store/checkpoint.hpp"
#include "store/claimed_names.hpp"
#include "store/profiles.hpp"

namespace arbiter {
namespace {

constexpr int max_visitor_games = 10'000;
constexpr int max_visitor_jobs = 2;
constexpr int max_visitor_matches = 4;

void apply_visitor_limits(v1::MatchSettings& settings) {
  if (settings.games() > max_visitor_games) {
    throw Error(Error::Denied, fmt::format("a match of over {} games needs the operator's token",
                                           max_visitor_games));
  }
  if (settings.games() == 0 && settings.has_sprt()) settings.set_games(max_visitor_games);
  settings.set_jobs(std::min(settings.jobs(), max_visitor_jobs));
}

std::vector<v1::MatchSide> checked_sides(Referee& referee, const v1::PlayMatchRequest& request) {
  if (request.sides_size() > 2) throw Error(Error::Invalid, "a match has two sides at most");
  std::vector sides(request.sides().begin(), request.sides().end());
  for (v1::MatchSide& side : sides) {
    side.set_name(checked_name(side.name()));
    require_name_key(referee.store(), side.name(), {});
  }
  return sides;
}

void play_match(Referee& referee, const v1::PlayMatchRequest& request, Call& call) {
  if (request.players().empty() || request.players_size() > 2) {
    throw Error(Error::Invalid, "a match needs one or two players");
  }
  const bool is_visitor = !call.principal().is_operator();
  v1::MatchSettings settings = request.settings();
  if (settings.jobs() == 0) settings.set_jobs(referee.cores().cores());
  if (is_visitor) apply_visitor_limits(settings);

  const Rules& rules = referee.pin_rules(settings, call.principal());
  const OptionMap options =
      complete_options(rules, {settings.options().begin(), settings.options().end()});
  std::vector<PlayerHandle> players;
  std::vector<PlayerFacts> facts;
  for (const std::string& spec : request.players()) {
    players.push_back(referee.resolve(spec, rules, options, call.principal()));
    facts.push_back(players.back()->facts());
  }
  const std::vector<v1::MatchSide> sides = checked_sides(referee, request);

  // Nothing tells one visitor from another, so a visitor could take over someone else's match.
  // Nor can we tell whether a player without a hash, such as somebody's server, has changed.
  const bool can_resume = !is_visitor && std::ranges::none_of(facts, [](const PlayerFacts& player) {
    return player.content_hash.empty();
  });
  std::optional<Checkpoint> checkpoint;
  if (can_resume && request.resumption() != v1::RESUMPTION_UNSPECIFIED) {
    std::string particulars = "match";
    for (const v1::MatchSide& side : sides) particulars += '\n' + side.SerializeAsString();
    checkpoint.emplace(referee.store(), job_key(referee, settings, facts, particulars));
  }
  const bool continues =
      checkpoint && checkpoint->earlier() && request.resumption() == v1::RESUMPTION_CONTINUE;
  if (continues) settings.set_seed(checkpoint->earlier()->seed);

  tournament::Match match(referee.registry(), settings, facts, sides);
  if (settings.jobs() < request.settings().jobs()) {
    match.warn(fmt::format("without the operator's token a match has {} jobs", max_visitor_jobs));
  }
  const std::uint64_t seed = match.settings().seed();
  MatchRunner runner(std::move(match), std::move(players), request.with_records(),
                     [&](v1::PlayMatchResponse response) { call.send(std::move(response)); });
  if (checkpoint) {
    const std::int64_t after_id =
        continues ? checkpoint->earlier()->after_id : referee.store().read([](Database& database) {
          return database.integer("SELECT max(id) FROM games");
        });
    checkpoint->save({.seed = seed, .after_id = after_id});
    runner.make_resumable();
    if (continues) runner.restore(referee, after_id);
  }
  runner.play(referee, is_visitor ? Priority::VisitorJob : Priority::OperatorJob, call.stop_token(),
              call.principal().caller());
  if (checkpoint) checkpoint->finish();
}

}  // namespace

void add_match_service(Router& router, Referee& referee) {
  const auto matches = std::make_shared<Quota>(
      QuotaLimits{.name = "matches", .what = "visitors' matches", .total = max_visitor_matches});
  router.deferred<v1::PlayMatchRequest>(
      Router::Thread::Own, [&referee, matches](const auto& request, const CallHandle& call) {
        {
          const Quota::Handle place = take_share(*matches, call);
          play_match(referee, request, *call);
        }
        call->finish();
      });
}

}  // namespace arbiter
