// What `arbiter tournament` does, once its arguments are read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/match_flags.hpp"
#include "cli/referee_link.hpp"
#include "cli/tournament_viewer.hpp"
#include "entries/tournament_source.hpp"

namespace arbiter::cli {

struct TournamentArguments {
  std::string source;
  std::optional<std::string> name;
  std::optional<std::string> roster;
  std::optional<std::string> assignment;
  bool show_names = false;
  std::optional<std::string> format;
  std::optional<std::string> rounds;
  std::vector<std::string> baselines;
  std::optional<std::string> anchor;
  std::optional<double> anchor_rating;
  std::optional<std::string> rubric;
  MatchFlags match;
  RefereeFlags referee;
  TournamentOutputs outputs;

  std::string folder;
  std::string shards = "16";
  std::string shard;
  bool slurm = false;
  std::vector<std::string> sbatch_flags;
  std::vector<std::string> resolver_flags;  // as they were given, for the shards
};

// SOURCE and the roster, with the flags applied.
tournament::TournamentSource source_of(const TournamentArguments& arguments);

void run_tournament(const TournamentArguments& arguments);
void run_on_slurm(const TournamentArguments& arguments);
void plan_tournament(const TournamentArguments& arguments);
void play_shard(const TournamentArguments& arguments);
void merge_shards(const TournamentArguments& arguments);

}  // namespace arbiter::cli
