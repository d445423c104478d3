#include <memory>
#include <optional>
#include <set>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/match_flags.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/referee_link.hpp"
#include "cli/result_tables.hpp"
#include "formats/writer.hpp"
#include "game/replay.hpp"
#include "reports/results_json.hpp"
#include "reports/wording.hpp"
#include "tournament/scheduled_game.hpp"

namespace arbiter::cli {
namespace {

struct MatchArguments {
  std::vector<std::string> players;
  MatchFlags match;
  RefereeFlags referee;
  std::optional<std::string> out;
  bool json = false;
};

// Shows a match as it goes, and writes its games.
class MatchViewer {
 public:
  MatchViewer(const MatchArguments& arguments, const Rules& rules)
      : rules_(rules), json_(arguments.json) {
    if (arguments.out)
      writer_.emplace(known_rules(), *arguments.out, &rules, arguments.match.game.options());
  }

  void take(const v1::PlayMatchResponse& response) {
    if (!report_) warn_of(response.report());
    for (const v1::GameRecord& record : response.records()) {
      if (writer_) writer_->write(record);
      if (tournament::is_forfeit(record)) show_forfeit(record);
    }
    report_ = response.report();
    show_progress(*report_);
  }

  // Does nothing if the match never began.
  void conclude() {
    if (!report_) return;
    warn_of(*report_);
    progress_.clear();
    if (json_) {
      print_json(reports::json_of(*report_));
    } else {
      print_match(*report_, forfeits_);
    }
    if (writer_ && report_->games() > 0) writer_->commit();
  }

 private:
  void warn_of(const v1::MatchReport& report) {
    for (const std::string& warning : report.warnings()) progress_.warn_once(warning);
  }

  // The first of each kind for each player is enough to go on.
  void show_forfeit(const v1::GameRecord& record) {
    const v1::Result& result = record.result();
    if (!faults_.emplace(record.seats(result.loser()).name(), result.ending()).second) return;
    const std::string text = reports::describe_forfeit(rules_, record) + '\n';
    if (json_) progress_.say(text);
    forfeits_ += text;
  }

  void show_progress(const v1::MatchReport& report) {
    const v1::Tally& first = report.players(0);
    const std::string score =
        fmt::format("+{} ={} -{}", first.wins(), first.draws(), first.losses());
    if (report.settings().has_sprt()) {
      progress_.show(report.games(), 0, "games",
                     fmt::format("{}, LLR {:.2f}", score, report.comparison().llr()));
    } else {
      progress_.show(report.games(), report.games_planned(), "games", score);
    }
  }

  const Rules& rules_;
  bool json_;
  std::optional<formats::Writer> writer_;
  std::optional<v1::MatchReport> report_;
  std::set<std::pair<std::string, v1::Ending>> faults_;
  std::string forfeits_;
  Progress progress_;
};

void run_match(MatchArguments arguments) {
  if (GameFlags& named = arguments.match.game;
      !arguments.referee.address.empty() && !named.game.empty()) {
    named.learned = &rules_at(RefereeLink(arguments.referee).connection(), named.game);
  }
  v1::PlayMatchRequest request;
  const GameFlags& game = arguments.match.game;
  for (const std::string& player : arguments.players) request.add_players(game.player(player));
  arguments.match.apply_to(*request.mutable_settings());
  *request.mutable_settings()->mutable_clock() = game.clock();
  request.set_with_records(arguments.out.has_value());
  const std::stop_token interrupt = interrupt_token();
  MatchViewer viewer(arguments, game.rules());
  const RefereeLink link(arguments.referee);
  try {
    link.connection().stream<v1::PlayMatchResponse>(
        request, [&](const auto& response) { viewer.take(response); }, interrupt);
  } catch (const Error&) {
    viewer.conclude();
    if (interrupt.stop_requested()) throw Error(Error::Cancelled, "the match was interrupted");
    throw;
  }
  viewer.conclude();
}

}  // namespace

void add_match_command(CLI::App& app) {
  const auto arguments = std::make_shared<MatchArguments>();
  CLI::App& command = *app.add_subcommand("match", "Play a judged match between two programs");
  command
      .add_option("players", arguments->players,
                  "Two, or one in a game with one seat. Each is easy, medium, hard, "
                  "NAME[:key=value,...], or the path of a source file, folder or plugin")
      ->type_name("PLAYER")
      ->expected(1, 2)
      ->required();
  arguments->match.add_to(command, "How many games [10, or until --sprt has decided]");
  command.add_option("--out", arguments->out, "Write the games: .jsonl, .txt, .pgn or .ggf")
      ->type_name("FILE");
  command.add_flag("--json", arguments->json, "Print the result as JSON");
  arguments->referee.add_to(command);
  command.footer(
      "Examples:\n"
      "  arbiter match hard medium\n"
      "  arbiter match ./mine.so medium --games 200 --move-time 100ms --out games.pgn\n"
      "  arbiter match ./new.so ./old.so --clock 2+0.02 --openings balanced --sprt 0,5");
  command.callback([arguments] { run_match(*arguments); });
}

}  // namespace arbiter::cli
