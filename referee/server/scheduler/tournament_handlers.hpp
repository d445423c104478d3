// The long calls of TournamentService, which the .proto file describes.
#pragma once

#include <functional>
#include <stop_token>

#include <arbiter/v1/tournament_service.pb.h>

#include "entries/entry_builder.hpp"
#include "live/referee.hpp"
#include "scheduler/tournament_runner.hpp"

namespace arbiter::tournament {

// One call's surroundings.
struct TournamentHandlers {
  Referee& referee;
  const RefereeSettings& referee_settings;
  std::function<void(const v1::TournamentUpdate&)> send;
  std::stop_token stop;

  void run(const v1::RunTournamentRequest& request) const;
  void plan(const v1::PlanTournamentRequest& request) const;
  void play_shard(const v1::PlayShardRequest& request) const;
  void merge(const v1::MergeShardsRequest& request) const;

 private:
  // Settles the seed, and builds and loads the entries.
  Players prepare(v1::TournamentSpec& spec, const std::filesystem::path& build_cache) const;
  void send_records(const TournamentRunner& runner) const;
  void throw_if_stopped() const;
};

}  // namespace arbiter::tournament
