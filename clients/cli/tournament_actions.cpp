#include "cli/tournament_actions.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/result_tables.hpp"
#include "cli/slurm.hpp"
#include "entries/tournament_source.hpp"
#include "errors/catch_error.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "text/shell.hpp"
#include "tournament/conditions.hpp"
#include "tournament/formats.hpp"

namespace arbiter::cli {
namespace {

// They may lie among the entries, as after `tournament run . --faults faults`.
void leave_out_own_folders(v1::TournamentSpec& spec, const TournamentArguments& arguments) {
  const auto is_own = [&](const v1::Entry& entry) {
    std::error_code missing;
    return std::filesystem::equivalent(entry.path(), arguments.outputs.faults.value_or(""),
                                       missing) ||
           std::filesystem::equivalent(entry.path(), arguments.folder, missing);
  };
  auto& entries = *spec.mutable_entries();
  entries.erase(std::remove_if(entries.begin(), entries.end(), is_own), entries.end());
}

// A student who hands in medium.cpp would otherwise become the anchor unnoticed.
void warn_of_namesakes(const tournament::TournamentSource& source) {
  for (const v1::Entry& entry : source.spec.entries()) {
    const std::string& name = entry.name();
    const bool measures =
        name == source.spec.anchor() || std::ranges::count(source.baselines, name) > 0;
    if (!measures || entry.path().empty()) continue;
    warn(fmt::format("{} is the entry {}, not a player that comes with Arbiter", quote(name),
                     printable(entry.path())));
  }
}

v1::TournamentSpec spec_of(const TournamentArguments& arguments) {
  tournament::TournamentSource source = tournament::read_source(arguments.source);
  v1::TournamentSpec& spec = source.spec;
  if (arguments.name) spec.set_name(printable(*arguments.name));
  if (arguments.format) {
    spec.set_format(tournament::parse_format(*arguments.format));
    if (spec.format() != v1::TOURNAMENT_FORMAT_SWISS) spec.clear_rounds();  // those of the file
  }
  if (arguments.rounds) spec.set_rounds(parse_count("--rounds", *arguments.rounds, 1, 1000));
  if (arguments.anchor) spec.set_anchor(printable(*arguments.anchor));
  if (arguments.anchor_rating) spec.set_anchor_rating(*arguments.anchor_rating);
  source.baselines.insert(source.baselines.end(), arguments.baselines.begin(),
                          arguments.baselines.end());
  arguments.match.apply_to(*spec.mutable_settings());
  if (spec.settings().has_sprt() && !arguments.match.test.model) {
    spec.mutable_settings()->mutable_sprt()->set_model(source.model);
  }
  leave_out_own_folders(spec, arguments);
  for (const std::string& warning : source.warnings) warn(warning);
  warn_of_namesakes(source);
  return source.completed();
}

template <typename Response>
void follow(const RefereeLink& link, const google::protobuf::Message& request,
            TournamentViewer& viewer) {
  const auto failure = catch_error([&] {
    link.connection().stream<Response>(
        request, [&](const Response& response) { viewer.take(response.update()); },
        interrupt_token());
  });
  if (!failure) return;
  if (!interrupt_token().stop_requested()) throw Error(*failure);
  throw Error(Error::Cancelled, "interrupted; the same command goes on from here");
}

// Waits for the referee to have stopped it.
void print_stopped(const RefereeLink& link, const std::string& name, TournamentViewer& viewer) {
  v1::WatchTournamentRequest request;
  request.set_name(name);
  v1::TournamentUpdate update;
  link.connection().stream<v1::WatchTournamentResponse>(
      request, [&](const auto& response) { *update.mutable_tournament() = response.tournament(); });
  viewer.take(update);
  viewer.print_standings();
}

void conclude_tournament(TournamentViewer& viewer) {
  viewer.print_standings();
  viewer.commit_outputs();
}

v1::PlanTournamentRequest plan_request(const TournamentArguments& arguments) {
  v1::PlanTournamentRequest request;
  *request.mutable_spec() = spec_of(arguments);
  request.set_shards(parse_count("--shards", arguments.shards, 1, 1000));
  const std::string usual = request.spec().name() + ".shards";
  request.set_folder(absolute_path(arguments.folder.empty() ? usual : arguments.folder));
  return request;
}

void merge_folder(const RefereeLink& link, const std::string& folder, bool with_records,
                  TournamentViewer& viewer) {
  v1::MergeShardsRequest request;
  request.set_folder(absolute_path(folder));
  request.set_with_records(with_records);
  follow<v1::MergeShardsResponse>(link, request, viewer);
}

// "shard 3", "shards 0, 3 of round 2".
std::string describe_missing(const TournamentViewer& viewer) {
  const std::vector<int>& shards = viewer.missing_shards();
  const int round = viewer.summary().round();
  return fmt::format("shard{} {}{}", shards.size() == 1 ? "" : "s", fmt::join(shards, ", "),
                     round > 0 ? fmt::format(" of round {}", round) : "");
}

SlurmJobs slurm_jobs(const TournamentArguments& arguments, const v1::PlanTournamentRequest& plan) {
  std::vector<std::string> flags = arguments.sbatch_flags;
  if (const int jobs = plan.spec().settings().jobs(); jobs > 0) {
    flags.insert(flags.begin(), fmt::format("--cpus-per-task={}", jobs));
  }
  return {plan.folder(), flags, arguments.resolver_flags};
}

}  // namespace

void run_tournament(const TournamentArguments& arguments) {
  v1::RunTournamentRequest request;
  *request.mutable_spec() = spec_of(arguments);
  request.set_with_records(arguments.outputs.need_records());
  const std::stop_token interrupt = interrupt_token();
  TournamentViewer viewer(arguments.outputs, request.spec());
  const RefereeLink link(arguments.referee);
  if (const auto failure =
          catch_error([&] { follow<v1::RunTournamentResponse>(link, request, viewer); })) {
    if (interrupt.stop_requested() && viewer.has_begun()) {
      print_stopped(link, request.spec().name(), viewer);
    }
    throw Error(*failure);
  }
  conclude_tournament(viewer);
}

void run_on_slurm(const TournamentArguments& arguments) {
  constexpr int max_barren_tries = 3;
  const v1::PlanTournamentRequest plan = plan_request(arguments);
  const std::stop_token interrupt = interrupt_token();
  TournamentViewer viewer(arguments.outputs, plan.spec());
  const RefereeLink link(arguments.referee);
  const SlurmJobs jobs = slurm_jobs(arguments, plan);
  const auto wait_for_jobs = [&](int submitted) {
    jobs.wait(interrupt, [&](int left) {
      viewer.progress().show(std::max(submitted - left, 0), std::max(submitted, left), "shards");
    });
  };
  wait_for_jobs(0);
  follow<v1::PlanTournamentResponse>(link, plan, viewer);
  for (int barren = 0; !viewer.missing_shards().empty();) {
    if (barren == max_barren_tries) {
      throw Error(Error::Failed,
                  fmt::format("{} failed {} times running; the logs are in {}",
                              describe_missing(viewer), barren, printable(jobs.logs().native())));
    }
    const int games = viewer.summary().games();
    const std::vector<int> shards = viewer.missing_shards();
    viewer.progress().say("Submitting " + describe_missing(viewer) + '\n');
    jobs.submit(shards);
    wait_for_jobs(static_cast<int>(shards.size()));
    merge_folder(link, plan.folder(), false, viewer);
    barren =
        viewer.summary().games() == games && viewer.missing_shards() == shards ? barren + 1 : 0;
  }
  if (arguments.outputs.need_records()) merge_folder(link, plan.folder(), true, viewer);
  conclude_tournament(viewer);
}

void plan_tournament(const TournamentArguments& arguments) {
  if (arguments.outputs.out) warn("a plan has no games yet; give --out to `tournament merge`");
  const v1::PlanTournamentRequest plan = plan_request(arguments);
  TournamentViewer viewer({}, plan.spec());
  follow<v1::PlanTournamentResponse>(RefereeLink(arguments.referee), plan, viewer);
  viewer.progress().clear();
  if (arguments.outputs.json) return print_json(reports::json_of(plan, viewer.tournament()));
  print_plan(viewer.tournament());
  fmt::print(
      "\nFor each K from 0 to {0}, run: arbiter tournament shard {1} K\n"
      "Then run: arbiter tournament merge {1}\n",
      plan.shards() - 1, shell_word(printable(arguments.folder)));
}

void play_shard(const TournamentArguments& arguments) {
  v1::PlayShardRequest request;
  request.set_folder(absolute_path(arguments.folder));
  request.set_shard(parse_count("the shard", arguments.shard, 0, 999));
  if (arguments.match.jobs) {
    request.set_jobs(parse_count("--jobs", *arguments.match.jobs, 1, tournament::max_jobs));
  }
  // The games go to the folder, and nodes must not share a database.
  RefereeFlags flags = arguments.referee;
  if (flags.local.database.empty()) flags.local.database = in_memory;
  TournamentViewer viewer(TournamentOutputs{});
  follow<v1::PlayShardResponse>(RefereeLink(flags), request, viewer);
  viewer.progress().clear();
  fmt::print("Shard {} played {}\n", request.shard(),
             reports::counted(viewer.games_played(), "game"));
}

void merge_shards(const TournamentArguments& arguments) {
  std::ignore = interrupt_token();
  TournamentViewer viewer(arguments.outputs);
  merge_folder(RefereeLink(arguments.referee), arguments.folder, arguments.outputs.need_records(),
               viewer);
  if (viewer.missing_shards().empty()) return conclude_tournament(viewer);
  throw Error(Error::Refused,
              fmt::format("missing {}; run `arbiter tournament shard {} {}`{}, and merge again",
                          describe_missing(viewer), shell_word(printable(arguments.folder)),
                          viewer.missing_shards().front(),
                          viewer.missing_shards().size() > 1 ? " and so on" : ""));
}

}  // namespace arbiter::cli
