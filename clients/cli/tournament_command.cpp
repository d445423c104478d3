#include <memory>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/similar_entries.hpp"
#include "cli/tournament_actions.hpp"

namespace arbiter::cli {
namespace {

using SharedArguments = std::shared_ptr<TournamentArguments>;

void add_field_flags(CLI::App& command, TournamentArguments& arguments) {
  command
      .add_option("source", arguments.source,
                  "A folder of entries, a course system's export, or a TOML file")
      ->type_name("SOURCE")
      ->required();
  command.add_option("--name", arguments.name, "A run with the same name resumes [that of SOURCE]")
      ->type_name("NAME");
  command.add_option("--roster", arguments.roster, "The class list, as CSV")->type_name("FILE");
  command
      .add_option("--assignment", arguments.assignment,
                  "The course system's column for the grades [the tournament's name]")
      ->type_name("TITLE");
  command.add_flag("--names", arguments.show_names,
                   "Show students' names in public, not pseudonyms");
  command
      .add_option("--format", arguments.format,
                  "round-robin, gauntlet, swiss or knockout [round-robin]")
      ->type_name("FORMAT");
  command.add_option("--rounds", arguments.rounds, "For swiss [two more than a knockout takes]")
      ->type_name("N");
  command
      .add_option("--baseline", arguments.baselines,
                  "A player or an entry to measure by; may be repeated")
      ->type_name("PLAYER")
      ->allow_extra_args(false);
  command.add_option("--anchor", arguments.anchor, "The player or entry whose rating is fixed")
      ->type_name("PLAYER");
  command.add_option("--anchor-rating", arguments.anchor_rating, "That rating [0]")
      ->type_name("ELO");
  command.add_option("--rubric", arguments.rubric, "A TOML file that turns results into grades")
      ->type_name("FILE");
  arguments.match.add_to(command, "Games for each pairing [10]");
}

void add_output_flags(CLI::App& command, TournamentOutputs& outputs) {
  command.add_option("--out", outputs.out, "Write the games: .jsonl, .txt, .pgn or .ggf")
      ->type_name("FILE");
  command
      .add_option("--gradebook", outputs.gradebook,
                  "Write a CSV file for the roster's course system, or else for a spreadsheet")
      ->type_name("FILE");
  command
      .add_option("--spreadsheet", outputs.spreadsheet,
                  "Write every figure as CSV, whatever the roster")
      ->type_name("FILE");
  command.add_option("--html", outputs.html, "Write a report that replays every game")
      ->type_name("FILE");
  command.add_option("--faults", outputs.faults, "Write each entry's faults, for its author")
      ->type_name("DIR");
  command.add_option("--feedback", outputs.feedback, "Write a page for each entry's author")
      ->type_name("DIR");
  command.add_flag("--json", outputs.json, "Print the standings as JSON");
}

// The flags about plugins and their limits that were given, as words for `tournament shard`.
std::vector<std::string> given_resolver_flags(const CLI::App& command) {
  CLI::App resolver;
  ResolverSettings unused;
  add_resolver_flags(resolver, unused);
  std::vector<std::string> words;
  for (const CLI::Option* option : resolver.get_options()) {
    const std::string name = option->get_name();
    for (const std::string& value : command.get_option(name)->results()) {
      words.push_back(name + '=' + (name == "--plugins" ? absolute_path(value) : value));
    }
  }
  return words;
}

void add_run(CLI::App& group, const SharedArguments& arguments) {
  CLI::App& command =
      *group.add_subcommand("run", "Build the entries, play, and print the standings");
  add_field_flags(command, *arguments);
  add_output_flags(command, arguments->outputs);
  arguments->referee.add_to(command);
  auto* slurm = command.add_flag("--slurm", arguments->slurm, "Play on a Slurm cluster")
                    ->excludes("--referee");
  command.add_option("--shards", arguments->shards, "The jobs in an array [16]")
      ->type_name("N")
      ->needs(slurm);
  command.add_option("--to", arguments->folder, "A folder that all nodes share [NAME.shards]")
      ->type_name("DIR")
      ->needs(slurm);
  command
      .add_option("--sbatch", arguments->sbatch_flags,
                  "As in --sbatch=--time=2:00:00; may be repeated")
      ->type_name("FLAG")
      ->allow_extra_args(false)
      ->needs(slurm);
  command.footer(
      "Examples:\n"
      "  arbiter tournament run submissions/\n"
      "  arbiter tournament run submissions/ --anchor medium --gradebook grades.csv --html "
      "report.html\n"
      "  arbiter tournament run submissions.zip --roster canvas.csv --gradebook upload.csv\n"
      "  arbiter tournament run final.toml --slurm --shards 100");
  command.callback([arguments, &command] {
    if (!arguments->slurm) return run_tournament(*arguments);
    arguments->resolver_flags = given_resolver_flags(command);
    run_on_slurm(*arguments);
  });
}

void add_plan(CLI::App& group, const SharedArguments& arguments) {
  CLI::App& command =
      *group.add_subcommand("plan", "Split a tournament into shards, in a shared folder");
  add_field_flags(command, *arguments);
  command.add_option("--shards", arguments->shards, "How many")->type_name("N")->required();
  command.add_option("--to", arguments->folder, "The folder")->type_name("DIR")->required();
  command
      .add_option("--out", arguments->outputs.out,
                  "Accepted as by run; it is merge that writes the games")
      ->type_name("FILE");
  command.add_flag("--json", arguments->outputs.json, "Print the plan as JSON");
  arguments->referee.add_to(command);
  command.footer("Example: arbiter tournament plan submissions/ --shards 8 --to final");
  command.callback([arguments, &command] {
    arguments->resolver_flags = given_resolver_flags(command);
    plan_tournament(*arguments);
  });
}

void add_shard(CLI::App& group, const SharedArguments& arguments) {
  CLI::App& command = *group.add_subcommand("shard", "Play what is left of one shard");
  command.add_option("folder", arguments->folder, "The plan's folder")
      ->type_name("DIR")
      ->required();
  command.add_option("shard", arguments->shard, "Its number, from 0")->type_name("K")->required();
  command
      .add_option("--jobs,-j", arguments->match.jobs,
                  "Games at a time [the plan's, or one for each core]")
      ->type_name("J");
  arguments->referee.add_to(command);
  command.get_option("--db")->description("Keep the games in a database too [none]");
  command.footer("Example: arbiter tournament shard final 0 --jobs 1");
  command.callback([arguments] { play_shard(*arguments); });
}

void add_merge(CLI::App& group, const SharedArguments& arguments) {
  CLI::App& command =
      *group.add_subcommand("merge", "Print the standings, or name the missing shards");
  command.add_option("folder", arguments->folder, "The plan's folder")
      ->type_name("DIR")
      ->required();
  add_output_flags(command, arguments->outputs);
  arguments->referee.add_to(command);
  command.footer("Example: arbiter tournament merge final --gradebook grades.csv");
  command.callback([arguments] { merge_shards(*arguments); });
}

void add_similar(CLI::App& group, const SharedArguments& arguments) {
  CLI::App& command = *group.add_subcommand("similar", "List the entries that play alike");
  add_field_flags(command, *arguments);
  command.add_flag("--json", arguments->outputs.json, "Print the lists as JSON");
  add_local_flags(command, arguments->referee.local);
  command.footer("Example: arbiter tournament similar submissions/");
  command.callback([arguments] { print_similar_entries(*arguments); });
}

}  // namespace

void add_tournament_command(CLI::App& app) {
  CLI::App& group = *app.add_subcommand("tournament", "Rank a field of programs");
  group.require_subcommand(1);
  group.footer("Example: arbiter tournament run submissions/");
  const auto arguments = std::make_shared<TournamentArguments>();
  add_run(group, arguments);
  add_plan(group, arguments);
  add_shard(group, arguments);
  add_merge(group, arguments);
  add_similar(group, arguments);
}

}  // namespace arbiter::cli
