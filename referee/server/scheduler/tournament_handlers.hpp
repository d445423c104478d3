// The long calls of TournamentService, which the .proto file describes.
#pragma once

#include <functional>
#include <stop_token>

#include <arbiter/v1/tournament_service.pb.h>

#include "entries/entry_builder.hpp"
#include "live/referee.hpp"
#include "scheduler/shard_folder.hpp"
#include "scheduler/tournament_runner.hpp"
#include "store/name_claim.hpp"

namespace arbiter::tournament {

// Throws if a tournament that had a roster is to go on without one. Its games would give the
// pseudonyms away, and their key would be lost.
void require_roster_kept(bool had_roster, const v1::TournamentSpec& spec);

// What one call works with. `run` is in tournament_handlers.cpp, and the other three in shards.cpp.
struct TournamentHandlers {
  Referee& referee;
  const RefereeSettings& referee_settings;
  std::function<void(v1::TournamentUpdate)> send;
  std::stop_token stop;
  // Is shown the entries once they are built, and may throw to stop the run before any game.
  std::function<void(const v1::TournamentSpec&)> check_entries{};

  void run(const v1::RunTournamentRequest& request) const;
  void plan(const v1::PlanTournamentRequest& request) const;
  void play_shard(const v1::PlayShardRequest& request) const;
  void merge(const v1::MergeShardsRequest& request) const;

 private:
  // Gives the spec its name, seed and limits, and warns if earlier games will not count.
  void complete(v1::TournamentSpec& spec, const NameClaim& claim) const;
  Players build_entries(v1::TournamentSpec& spec, const std::filesystem::path& build_cache) const;
  void merge_games(const v1::TournamentPlan& plan, const ShardFolder& folder,
                   bool with_records) const;
  void notify(const std::string& notice) const;
  void send_records(const TournamentRunner& runner) const;
  // For a run that has stopped short: ends it without its extra games if it can, or else throws.
  void end_at_time_limit(TournamentRunner& runner, Duration limit) const;
  void throw_if_stopped() const;
};

}  // namespace arbiter::tournament
