// The long calls of TournamentService, which the .proto file describes.
#pragma once

#include <functional>
#include <stop_token>

#include <arbiter/v1/tournament_service.pb.h>

#include "director/campaign.hpp"
#include "director/intake.hpp"
#include "table/referee.hpp"

namespace arbiter::tournament {

// One call's surroundings.
struct Director {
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
  Players prepare(v1::TournamentSpec& spec, const std::filesystem::path& shelf) const;
  void send_records(const Campaign& campaign) const;
  void require_going() const;
};

}  // namespace arbiter::tournament
