#include <array>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <arbiter/text.hpp>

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

// What one player has for itself.
struct SideFlags {
  std::string name;
  std::string bank;
  std::string move_time;

  void add_to(CLI::App& command, const std::string& number, const std::string& whose) {
    command.add_option("--name" + number, name, whose + " name in results and records")
        ->type_name("NAME");
    command.add_option("--clock" + number, bank, whose + " own --clock, for time odds")
        ->type_name("BANK+INCREMENT");
    command.add_option("--move-time" + number, move_time, whose + " own --move-time")
        ->type_name("TIME");
  }

  [[nodiscard]] v1::MatchSide side(GameFlags game) const {
    v1::MatchSide side;
    side.set_name(printable(name));
    if (!bank.empty()) game.bank = bank;
    if (!move_time.empty()) game.move_time = move_time;
    if (!bank.empty() || !move_time.empty()) *side.mutable_clock() = game.clock();
    return side;
  }
};

struct MatchArguments {
  std::vector<std::string> players;
  MatchFlags match;
  std::array<SideFlags, 2> sides;
  bool fresh = false;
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
    if (report_->resumed() > 0 && !std::exchange(has_resumed_, true)) {
      progress_.say("Continuing an interrupted match. --fresh would start it again.\n");
    }
    show_progress(*report_);
  }

  [[nodiscard]] bool is_resumable() const { return report_ && report_->resumable(); }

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
  bool has_resumed_ = false;
  std::optional<formats::Writer> writer_;
  std::optional<v1::MatchReport> report_;
  std::set<std::pair<std::string, v1::Ending>> faults_;
  std::string forfeits_;
  Progress progress_;
};

void run_match(MatchArguments arguments) {
  arguments.match.learn_game_from(arguments.referee);
  v1::PlayMatchRequest request;
  const GameFlags& game = arguments.match.game;
  for (const std::string& player : arguments.players) request.add_players(game.player(player));
  arguments.match.apply_to(*request.mutable_settings());
  *request.mutable_settings()->mutable_clock() = game.clock();
  for (const SideFlags& flags : arguments.sides) {
    const v1::MatchSide side = flags.side(game);
    if (request.sides_size() < request.players_size() || side.ByteSizeLong() > 0) {
      *request.add_sides() = side;
    }
  }
  request.set_resumption(arguments.fresh ? v1::RESUMPTION_RESTART : v1::RESUMPTION_CONTINUE);
  request.set_with_records(arguments.out.has_value());
  const std::stop_token interrupt = interrupt_token();
  MatchViewer viewer(arguments, game.rules());
  if (arguments.out) require_room_for_starts(*arguments.out, request.settings(), game.rules());
  const RefereeLink link(arguments.referee);
  try {
    link.connection().stream<v1::PlayMatchResponse>(
        request, [&](const auto& response) { viewer.take(response); }, interrupt);
  } catch (const Error&) {
    viewer.conclude();
    if (!interrupt.stop_requested()) throw;
    throw Error(Error::Cancelled,
                std::string("the match was interrupted") +
                    (viewer.is_resumable() ? "; the same command continues it" : ""));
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
  arguments->sides[0].add_to(command, "1", "The first player's");
  arguments->sides[1].add_to(command, "2", "The second player's");
  command.add_flag("--fresh", arguments->fresh,
                   "Start again, though the same match was interrupted");
  command.add_option("--out", arguments->out, "Write the games: .jsonl, .txt, .pgn or .ggf")
      ->type_name("FILE");
  command.add_flag("--json", arguments->json, "Print the result as JSON");
  arguments->referee.add_to(command);
  command.footer(
      "Examples:\n"
      "  arbiter match hard medium\n"
      "  arbiter match ./mine.so medium --games 200 --move-time 100ms --out games.pgn\n"
      "  arbiter match medium medium --clock1 1+0.01 --name1 hasty\n"
      "  arbiter match ./new.so ./old.so --clock 2+0.02 --openings balanced --sprt 0,5");
  command.callback([arguments] { run_match(*arguments); });
}

}  // namespace arbiter::cli
