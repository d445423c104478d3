// A tournament on many machines. Each of them works out the current wave from the folder alone, and
// shard K has every game whose place in the wave leaves K when divided by the number of shards.
#include <set>

#include <fmt/format.h>

#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "scheduler/shard_folder.hpp"
#include "scheduler/standings_publisher.hpp"
#include "scheduler/stored_games.hpp"
#include "scheduler/stored_standings.hpp"
#include "scheduler/tournament_handlers.hpp"
#include "store/games.hpp"

namespace arbiter::tournament {
namespace {

constexpr int max_shards = 1000;
constexpr int pairs_per_wave_and_shard = 50;

TournamentState state_of(const RulesRegistry& registry, const v1::TournamentPlan& plan) {
  return {registry, plan.spec(), pairs_per_wave_and_shard * std::min(plan.shards(), max_shards)};
}

// The folder holds all that a shard needs, so the library may change while the shards play.
void copy_rules(const RulesRegistry& registry, v1::MatchSettings& settings,
                const ShardFolder& folder) {
  if (settings.rules_hash().empty()) return;
  const Rules& rules = rules_for(registry, settings);
  pin_rules(settings, rules);
  const std::filesystem::path copy = folder.rules_copy(settings);
  std::filesystem::create_directories(copy.parent_path());
  replace_file(copy,
               read_file(fmt::format("/proc/self/fd/{}", rules.source.sealed_copy()), SIZE_MAX));
}

v1::TournamentPlan plan_with_rules(const Referee& referee, const ShardFolder& folder) {
  v1::TournamentPlan plan = folder.read_plan();
  v1::MatchSettings& settings = *plan.mutable_spec()->mutable_settings();
  if (!settings.rules_hash().empty()) settings.set_game(folder.rules_copy(settings));
  referee.pin_rules(settings, Principal::the_operator());
  return plan;
}

Results folder_results(const RulesRegistry& registry, const ShardFolder& folder) {
  Results results;
  folder.read_games(registry, [&](const v1::GameRecord& record) {
    results[record.event_key()] = result_of(record);
  });
  return results;
}

// Copies to the folder what the store has of the tournament and the folder lacks.
void export_games(const RulesRegistry& registry, Store& store, const std::string& name,
                  const ShardFolder& folder) {
  const Results there = folder_results(registry, folder);
  Journal journal(folder, "plan");
  for (const auto& [key, result] : stored_results(registry, store, name)) {
    if (there.contains(key)) continue;
    const std::int64_t id = result.game_id;
    journal.append(store.read([&](Database& database) { return load_game(database, id); }));
  }
  journal.sync();
}

// Copies to the store what the folder has and the store lacks. Returns the folder's results, with
// the ids that the games have in the store.
Results import_games(const RulesRegistry& registry, Store& store, const std::string& name,
                     const Results& stored, const ShardFolder& folder) {
  constexpr std::size_t games_in_a_commit = 1000;
  Results results;
  std::vector<v1::GameRecord> batch;
  const auto commit = [&] {
    store.write_and_wait([&](Database& database) {
      for (const v1::GameRecord& record : batch) save_game(database, record);
    });
    batch.clear();
  };
  folder.read_games(registry, [&](v1::GameRecord& record) {
    GameResult& result = results[record.event_key()] = result_of(record);
    const auto same = stored.find(record.event_key());
    if (same != stored.end() && same->second.fingerprint == result.fingerprint) {
      result.game_id = same->second.game_id;
      return;
    }
    record.set_event(name);
    record.set_id(result.game_id = store.new_game_id());
    batch.push_back(std::move(record));
    if (batch.size() == games_in_a_commit) commit();
  });
  commit();
  return results;
}

}  // namespace

void TournamentHandlers::plan(const v1::PlanTournamentRequest& request) const {
  if (request.shards() < 1 || request.shards() > max_shards) {
    throw Error(Error::Invalid, fmt::format("there must be from 1 to {} shards", max_shards));
  }
  const ShardFolder folder(request.folder());
  v1::TournamentPlan plan;
  plan.set_shards(request.shards());
  v1::TournamentSpec& spec = *plan.mutable_spec() = request.spec();
  const NameClaim claim(referee.store(), spec);
  if (v1::TournamentSpec earlier;
      folder.has_plan() && !catch_error([&] { earlier = folder.read_plan().spec(); })) {
    if (earlier.name() != claim.name() ||
        (spec.default_name() && earlier.source() != spec.source())) {
      throw Error(Error::Refused,
                  fmt::format("{} holds another tournament, {}; give another folder to --to",
                              quote(request.folder()), quote(earlier.name())));
    }
    require_roster_kept(earlier.has_roster(), spec);
    // With the seed of a plan that had real names, the same games would give the pseudonyms away.
    if (!spec.settings().has_seed() && spec.has_roster() == earlier.has_roster()) {
      spec.mutable_settings()->set_seed(earlier.settings().seed());
    }
    if (spec.has_roster()) {
      spec.mutable_roster()->set_pseudonym_key(earlier.roster().pseudonym_key());
    }
  }
  complete(spec, claim);
  build_entries(spec, folder.build_cache());
  copy_rules(referee.registry(), *spec.mutable_settings(), folder);
  std::ignore = state_of(referee.registry(), plan);  // throws for a field that cannot be scheduled
  export_games(referee.registry(), referee.store(), spec.name(), folder);
  folder.write_plan(plan);
  merge_games(plan, folder, false);
}

void TournamentHandlers::play_shard(const v1::PlayShardRequest& request) const {
  const ShardFolder folder(request.folder());
  v1::TournamentPlan plan = plan_with_rules(referee, folder);
  if (request.shard() < 0 || request.shard() >= plan.shards()) {
    throw Error(Error::Invalid, fmt::format("there is no shard {}: the plan has shards 0 to {}",
                                            request.shard(), plan.shards() - 1));
  }
  if (plan.spec().limits() != referee.resolver().limits_text()) {
    throw Error(Error::Invalid,
                fmt::format("a shard must have the limits of its plan, {}, and this one has {}",
                            printable(plan.spec().limits()), referee.resolver().limits_text()));
  }
  if (request.jobs() != 0) plan.mutable_spec()->mutable_settings()->set_jobs(request.jobs());
  TournamentState state = state_of(referee.registry(), plan);
  const Players players = readmit(referee.resolver(), state.conditions(), plan.spec());
  TournamentRunner runner(std::move(state), folder_results(referee.registry(), folder));
  runner.set_players(players);
  std::vector<PendingGame> games = runner.pending_games();
  std::erase_if(games, [&](const PendingGame& game) {
    return game.place % plan.shards() != request.shard();
  });

  Journal journal(folder, fmt::format("shard{}", request.shard()));
  const auto send_progress = [&](int played) {
    v1::TournamentUpdate update;
    update.mutable_progress()->set_games(played);
    update.mutable_progress()->set_games_planned(static_cast<int>(games.size()));
    send(update);
  };
  const int played =
      runner.play(referee, {.stop = stop,
                            .only = games,
                            .on_game = [&](const auto& record) { journal.append(record); },
                            .on_progress = send_progress});
  journal.sync();
  throw_if_stopped();
  v1::TournamentUpdate update;
  update.set_games_played(played);
  send(update);
}

void TournamentHandlers::merge(const v1::MergeShardsRequest& request) const {
  const ShardFolder folder(request.folder());
  v1::TournamentPlan plan = plan_with_rules(referee, folder);
  const NameClaim claim(referee.store(), plan.spec());
  plan.mutable_spec()->set_name(claim.name());
  const auto earlier = read_tournament(referee.registry(), referee.store(), claim.name());
  require_roster_kept(earlier && earlier->standings.has_roster(), plan.spec());
  merge_games(plan, folder, request.with_records());
}

void TournamentHandlers::merge_games(const v1::TournamentPlan& plan, const ShardFolder& folder,
                                     bool with_records) const {
  TournamentState state = state_of(referee.registry(), plan);
  Store& store = referee.store();
  Results stored = stored_results(referee.registry(), store, plan.spec().name());
  Results played = import_games(referee.registry(), store, plan.spec().name(), stored, folder);
  TournamentRunner runner(std::move(state), std::move(played),
                          copier_for(store, std::move(stored)));
  std::set<int> missing;
  for (const PendingGame& game : runner.pending_games()) missing.insert(game.place % plan.shards());
  v1::TournamentUpdate update;
  update.mutable_missing_shards()->Add(missing.begin(), missing.end());
  *update.mutable_tournament() = StandingsPublisher(store, runner).publish_final();
  send(update);
  if (missing.empty() && with_records) send_records(runner);
}

}  // namespace arbiter::tournament
