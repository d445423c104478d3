#include <memory>
#include <set>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/match_flags.hpp"
#include "cli/referee_link.hpp"
#include "cli/tune_viewer.hpp"
#include "stats/spsa.hpp"

namespace arbiter::cli {
namespace {

struct TuneArguments {
  std::string player;
  std::vector<std::string> parameters;
  MatchFlags match;
  RefereeFlags referee;
  bool fresh = false;
  bool json = false;
};

// The flags that were given and that a match under the same conditions needs too.
std::vector<std::string> flags_for_match(const CLI::App& command) {
  const std::set<std::string> for_tuning{"--parameter", "--games", "--openings",
                                         "--seed",      "--fresh", "--json"};
  std::vector<std::string> words;
  for (const CLI::Option* option : command.get_options()) {
    const std::string flag = option->get_name();
    if (!flag.starts_with("--") || for_tuning.contains(flag)) continue;
    for (const std::string& value : option->results()) {
      words.push_back(flag);
      if (option->get_items_expected_max() > 0) words.push_back(value);
    }
  }
  return words;
}

void run_tune(TuneArguments arguments, const CLI::App& command) {
  arguments.match.learn_game_from(arguments.referee);
  const GameFlags& game = arguments.match.game;
  v1::TunePlayerRequest request;
  request.set_player(game.player(arguments.player));
  for (const std::string& text : arguments.parameters) {
    *request.add_parameters() = stats::parse_parameter(text);
  }
  arguments.match.apply_to(*request.mutable_settings());
  *request.mutable_settings()->mutable_clock() = game.clock();
  request.set_resumption(arguments.fresh ? v1::RESUMPTION_RESTART : v1::RESUMPTION_CONTINUE);
  const std::stop_token interrupt = interrupt_token();
  TuneViewer viewer(game.rules(), arguments.player, flags_for_match(command), arguments.json);
  const RefereeLink link(arguments.referee);
  try {
    link.connection().stream<v1::TunePlayerResponse>(
        request, [&](const auto& response) { viewer.take(response); }, interrupt);
  } catch (const Error&) {
    viewer.conclude();
    if (!interrupt.stop_requested()) throw;
    throw Error(Error::Cancelled, "the tuning was interrupted; the same command continues it");
  }
  viewer.conclude();
}

}  // namespace

void add_tune_command(CLI::App& app) {
  const auto arguments = std::make_shared<TuneArguments>();
  CLI::App& command =
      *app.add_subcommand("tune", "Find better values for a player's options, by self-play");
  command
      .add_option("PLAYER", arguments->player,
                  "NAME[:key=value,...], or the path of a source file, folder or plugin")
      ->required();
  command
      .add_option("--parameter", arguments->parameters,
                  "An option to tune; may be repeated. It is given whole numbers, unless one of "
                  "these has a point, as in 0.5,0,1")
      ->type_name("KEY=START,LOW,HIGH")
      ->allow_extra_args(false)
      ->required();
  arguments->match.add_to(command, "How many games [2000]");
  for (const char* flag : {"--reuse", "--sprt", "--model"}) {
    command.remove_option(command.get_option(flag));
  }
  command.get_option("--openings")
      ->description("A file with one a line, random:PLIES, balanced or none [Reversi: random:8]");
  command.add_flag("--fresh", arguments->fresh, "Start again, though the same run was interrupted");
  command.add_flag("--json", arguments->json, "Print the result as JSON");
  arguments->referee.add_to(command);
  command.footer("Example: arbiter tune ladder --parameter level=2,1,6 --games 100");
  command.callback([arguments, &command] { run_tune(*arguments, command); });
}

}  // namespace arbiter::cli
