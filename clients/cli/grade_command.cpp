// `arbiter grade`: a gauntlet of one submission against the rubric's baselines.
#include <filesystem>
#include <memory>
#include <optional>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <sys/prctl.h>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/match_flags.hpp"
#include "cli/output.hpp"
#include "cli/referee_link.hpp"
#include "crypto/digest.hpp"
#include "entries/interface.hpp"
#include "entries/rubric_file.hpp"
#include "entries/tournament_source.hpp"
#include "files/draft_file.hpp"
#include "files/files.hpp"
#include "game/time_control.hpp"
#include "reports/gradescope.hpp"
#include "reports/results_json.hpp"

namespace arbiter::cli {
namespace {

constexpr const char* graded_entry = "Your program";

struct GradeArguments {
  std::string path;
  std::string rubric;
  std::string results;
  std::int64_t late_seconds = 0;
  std::string time_limit = "9m";
  MatchFlags match;
  RefereeFlags referee;
};

v1::TournamentSpec gauntlet_for(const GradeArguments& arguments) {
  const std::string text = read_text_file(arguments.rubric, tournament::max_rubric_bytes);
  tournament::TournamentSource source;
  v1::TournamentSpec& spec = source.spec;
  spec.set_name("grade");
  spec.set_format(v1::TOURNAMENT_FORMAT_GAUNTLET);
  *spec.mutable_rubric() = tournament::parse_rubric(text, arguments.rubric);
  if (spec.rubric().scores().empty()) source.baselines = {"random"};
  // With a new seed each time, handing in the same program again would be a new throw of the dice.
  spec.mutable_settings()->set_seed(derive_seed(0, text));
  arguments.match.apply_to(*spec.mutable_settings());
  source.interface = tournament::locate_interface(arguments.match.game.interface);

  if (std::error_code unreadable; !std::filesystem::exists(arguments.path, unreadable)) {
    throw Error(Error::NotFound, "cannot find the submission " + quote(arguments.path));
  }
  v1::Entry& entry = *spec.add_entries();
  entry.set_name(graded_entry);
  entry.set_path(std::filesystem::canonical(arguments.path));
  entry.mutable_authors()->set_late(arguments.late_seconds > 0);
  entry.mutable_authors()->set_late_seconds(arguments.late_seconds);
  return source.completed();
}

void grade_submission(const GradeArguments& arguments) {
  // An unconfined player of the same user could otherwise reach our memory and our open files.
  if (arguments.referee.local.resolver.trusted) ::prctl(PR_SET_DUMPABLE, 0);

  v1::RunTournamentRequest request;
  request.set_with_records(true);
  request.set_time_limit_us(parse_duration(arguments.time_limit).count());
  *request.mutable_spec() = gauntlet_for(arguments);
  v1::Rubric& rubric = *request.mutable_spec()->mutable_rubric();
  std::string remarks = rubric.ranks().empty()
                            ? ""
                            : "The points for rank are not among them: they need the class.\n";
  rubric.clear_ranks();
  std::optional<DraftFile> file;
  if (arguments.results != "-") file.emplace(arguments.results);

  reports::GradescopeResults results(known_rules(), graded_entry);
  v1::Tournament outcome;
  const auto take = [&](const v1::RunTournamentResponse& response) {
    const v1::TournamentUpdate& update = response.update();
    if (!update.notice().empty()) remarks += "Note: " + update.notice() + ".\n";
    if (update.has_tournament()) outcome = update.tournament();
    for (const v1::GameRecord& record : update.records()) results.add(record);
    for (const v1::GameRecord& record : update.extra_records()) results.add(record);
  };
  RefereeLink(arguments.referee)
      .connection()
      .stream<v1::RunTournamentResponse>(request, take, interrupt_token());

  const boost::json::object json = results.json(outcome, remarks);
  if (!file) return print_json(json);
  file->append(reports::json_text(json) + '\n');
  file->commit();
  fmt::print("{}", json.at("output").as_string().c_str());
}

}  // namespace

void add_grade_command(CLI::App& app) {
  const auto arguments = std::make_shared<GradeArguments>();
  CLI::App& command =
      *app.add_subcommand("grade", "Grade one submission, as Gradescope's autograder");
  command.add_option("path", arguments->path, "A source file, a folder, an archive or a plugin")
      ->type_name("PATH")
      ->required();
  command.add_option("--rubric", arguments->rubric, "A TOML file that turns results into points")
      ->type_name("FILE")
      ->required();
  command
      .add_option("--results", arguments->results, "Write results.json here; - is standard output")
      ->type_name("FILE")
      ->required();
  command.add_option("--late", arguments->late_seconds, "How long after the deadline it came [0]")
      ->type_name("SECONDS");
  command
      .add_option("--time-limit", arguments->time_limit,
                  "When to leave out the remaining extra games [9m]")
      ->type_name("TIME");
  arguments->match.add_to(command, "Games against each baseline [10]");
  command.get_option("--seed")->description("Decides the openings [a hash of the rubric]");
  for (const char* flag : {"--sprt", "--model"}) command.remove_option(command.get_option(flag));

  RefereeSettings& referee = arguments->referee.local;
  referee.database = in_memory;
  referee.resolver.limits.memory_mb = 512;  // Gradescope gives 768 MB to the whole container
  add_resolver_flags(command, referee.resolver);
  command.get_option("--max-memory")->description("A player's memory [512]");
  command.footer("Example: arbiter grade mine.so --rubric rubric.toml --results results.json");
  command.callback([arguments] { grade_submission(*arguments); });
}

}  // namespace arbiter::cli
