#include "cli/tournament_actions.hpp"

#include <filesystem>

#include <fmt/format.h>

#include <arbiter/v1/plugin_service.pb.h>

#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "cli/result_tables.hpp"
#include "entries/interface.hpp"
#include "entries/rubric_file.hpp"
#include "entries/tournament_source.hpp"
#include "errors/catch_error.hpp"
#include "exports/course_export.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "scheduler/slurm.hpp"
#include "text/shell.hpp"
#include "tournament/conditions.hpp"
#include "tournament/formats.hpp"
#include "tournament/pseudonyms.hpp"

namespace arbiter::cli {
namespace {

// A gradebook has fewer columns than the roster, so teams and late marks would be lost with it.
void refuse_to_replace(const std::filesystem::path& input, const TournamentOutputs& outputs) {
  for (const auto& output : {outputs.out, outputs.gradebook, outputs.spreadsheet, outputs.html}) {
    std::error_code absent;
    if (!output || !std::filesystem::equivalent(*output, input, absent)) continue;
    throw Error(Error::Invalid,
                quote(*output) + " is read by this command, so write to another file");
  }
}

}  // namespace

tournament::TournamentSource source_of(const TournamentArguments& arguments) {
  tournament::TournamentSource source = tournament::read_source(known_rules(), arguments.source);
  v1::TournamentSpec& spec = source.spec;
  if (arguments.name) {
    spec.set_name(printable(*arguments.name));
    spec.set_default_name(false);
  }
  if (arguments.format) {
    spec.set_format(tournament::parse_format(*arguments.format));
    if (spec.format() != v1::TOURNAMENT_FORMAT_SWISS) spec.clear_rounds();  // those of the file
  }
  if (arguments.rounds) spec.set_rounds(parse_count("--rounds", *arguments.rounds, 1, 1000));
  if (arguments.anchor) spec.set_anchor(printable(*arguments.anchor));
  if (arguments.anchor_rating) spec.set_anchor_rating(*arguments.anchor_rating);
  if (arguments.rubric) {
    *spec.mutable_rubric() = tournament::read_rubric(*arguments.rubric);
    source.leave_out(*arguments.rubric);
  }
  source.baselines.insert(source.baselines.end(), arguments.baselines.begin(),
                          arguments.baselines.end());
  arguments.match.apply_to(*spec.mutable_settings());
  const std::string& interface = arguments.match.game.interface;
  if (!interface.empty()) source.interface = tournament::locate_interface(interface);
  if (spec.settings().has_sprt() && !arguments.match.test.model) {
    spec.mutable_settings()->mutable_sprt()->set_model(source.model);
  }
  const TournamentOutputs& outputs = arguments.outputs;
  for (const auto& own : {outputs.out, outputs.gradebook, outputs.spreadsheet, outputs.html,
                          outputs.faults, outputs.feedback}) {
    source.leave_out(own.value_or(""));
  }
  source.leave_out(arguments.folder);
  if (is_rules_path(spec.settings().game())) source.leave_out(spec.settings().game());
  if (arguments.roster) source.roster = *arguments.roster;
  if (arguments.assignment) source.assignment = *arguments.assignment;
  source.show_names |= arguments.show_names;
  source.leave_out(source.roster);
  for (const std::string& input : {arguments.source, arguments.rubric.value_or(""),
                                   source.roster.native(), source.archive.native()}) {
    refuse_to_replace(input, outputs);
  }
  for (const std::string& sentence : exports::read_class(source)) warn(sentence);
  return source;
}

namespace {

v1::TournamentSpec spec_of(const tournament::TournamentSource& source, const RefereeLink& link) {
  return source.completed([&] {
    std::vector<std::string> names;
    link.connection().list<v1::ListPluginsResponse>(
        v1::ListPluginsRequest(), [&](const auto& page) {
          for (const v1::Plugin& plugin : page.plugins()) names.push_back(plugin.name());
          return true;
        });
    return names;
  });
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

// Waits until the referee has stopped the tournament, and prints its standings so far.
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

v1::PlanTournamentRequest plan_request(const TournamentArguments& arguments,
                                       const tournament::TournamentSource& source,
                                       const RefereeLink& link) {
  v1::PlanTournamentRequest request;
  *request.mutable_spec() = spec_of(source, link);
  request.set_shards(parse_count("--shards", arguments.shards, 1, 1000));
  const std::string fallback = request.spec().name() + ".shards";
  request.set_folder(absolute_path(arguments.folder.empty() ? fallback : arguments.folder));
  return request;
}

void merge_folder(const RefereeLink& link, const std::string& folder, bool with_records,
                  TournamentViewer& viewer) {
  v1::MergeShardsRequest request;
  request.set_folder(absolute_path(folder));
  request.set_with_records(with_records);
  follow<v1::MergeShardsResponse>(link, request, viewer);
}

}  // namespace

void run_tournament(const TournamentArguments& arguments) {
  const tournament::TournamentSource source = source_of(arguments);
  const std::stop_token interrupt = interrupt_token();
  const RefereeLink link(arguments.referee);
  v1::RunTournamentRequest request;
  *request.mutable_spec() = spec_of(source, link);
  request.set_with_records(arguments.outputs.need_records());
  TournamentViewer viewer(arguments.outputs, request.spec());
  if (const auto failure =
          catch_error([&] { follow<v1::RunTournamentResponse>(link, request, viewer); })) {
    if (interrupt.stop_requested() && viewer.running_name()) {
      print_stopped(link, *viewer.running_name(), viewer);
    }
    throw Error(*failure);
  }
  conclude_tournament(viewer);
}

void run_on_slurm(const TournamentArguments& arguments) {
  const std::stop_token interrupt = interrupt_token();
  const RefereeLink link(arguments.referee);
  const tournament::TournamentSource source = source_of(arguments);
  const v1::PlanTournamentRequest plan = plan_request(arguments, source, link);
  TournamentViewer viewer(arguments.outputs, plan.spec());
  const auto write_plan = [&] {
    follow<v1::PlanTournamentResponse>(link, plan, viewer);
    return viewer.outcome();
  };
  const auto merge = [&] {
    merge_folder(link, plan.folder(), false, viewer);
    return viewer.outcome();
  };
  const auto on_submit = [&](const tournament::MergeOutcome& outcome) {
    viewer.progress().say("Submitting " + outcome.describe_missing() + '\n');
  };
  const auto on_wait = [&](int ended, int jobs) { viewer.progress().show(ended, jobs, "shards"); };
  const tournament::SlurmRun run{.folder = plan.folder(),
                                 .cores = std::max(plan.spec().settings().jobs(), 1),
                                 .sbatch_flags = arguments.sbatch_flags,
                                 .shard_flags = arguments.resolver_flags,
                                 .stop = interrupt,
                                 .plan = write_plan,
                                 .merge = merge,
                                 .on_submit = on_submit,
                                 .on_wait = on_wait};
  run.play();
  if (arguments.outputs.need_records()) merge_folder(link, plan.folder(), true, viewer);
  conclude_tournament(viewer);
}

void plan_tournament(const TournamentArguments& arguments) {
  if (arguments.outputs.out) warn("a plan has no games yet; give --out to `tournament merge`");
  const RefereeLink link(arguments.referee);
  const tournament::TournamentSource source = source_of(arguments);
  const v1::PlanTournamentRequest plan = plan_request(arguments, source, link);
  TournamentViewer viewer({}, plan.spec());
  follow<v1::PlanTournamentResponse>(link, plan, viewer);
  viewer.progress().clear();
  const v1::Tournament so_far = tournament::with_real_names(viewer.tournament());
  if (arguments.outputs.json) return print_json(reports::json_of(plan, so_far));
  print_plan(so_far);
  std::vector<std::string> shard = {"arbiter", "tournament", "shard", printable(arguments.folder),
                                    "K"};
  shard.insert(shard.end(), arguments.resolver_flags.begin(), arguments.resolver_flags.end());
  fmt::print("\nFor each K from 0 to {}, run: {}\nThen run: arbiter tournament merge {}\n",
             plan.shards() - 1, shell_command(shard), shell_word(printable(arguments.folder)));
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
  const tournament::MergeOutcome outcome = viewer.outcome();
  if (outcome.missing_shards.empty()) return conclude_tournament(viewer);
  throw Error(Error::Refused,
              fmt::format("missing {}; run `arbiter tournament shard {} {}`{}, and merge again",
                          outcome.describe_missing(), shell_word(printable(arguments.folder)),
                          outcome.missing_shards.front(),
                          outcome.missing_shards.size() > 1 ? " and so on" : ""));
}

}  // namespace arbiter::cli
