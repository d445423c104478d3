#include <map>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/game_display.hpp"
#include "cli/game_files.hpp"

namespace arbiter::cli {
namespace {

struct GamesFlags {
  RefereeFlags referee;
  GameChoice choice;
  bool search = false;
  std::string status;
  std::string result;
  int limit = ::isatty(STDOUT_FILENO) == 1 ? 40 : 0;
  ShowFlags show;
  std::vector<std::string> files;
  std::vector<std::int64_t> ids;
  std::string out;
  bool json = false;
};

using SharedGamesFlags = std::shared_ptr<GamesFlags>;

void add_choice_flags(CLI::App& command, GameChoice& choice) {
  command.add_option("--game", choice.game, "Only games of this kind")->type_name("GAME");
  command.add_option("--name", choice.name, "Only games of this player")->type_name("NAME");
  command.add_option("--event", choice.event, "Only games of this tournament or event")
      ->type_name("NAME");
}

void add_files_to_read(CLI::App& command, GamesFlags& flags) {
  command
      .add_option("files", flags.files,
                  "Files of games: .jsonl, .txt, .pgn, .ggf, .csv or .wtb, or .gz of one")
      ->type_name("FILE")
      ->required();
  command.add_flag("--json", flags.json, "Print the counts as JSON");
}

void add_games_list(CLI::App& games, const SharedGamesFlags& flags) {
  CLI::App& command = *games.add_subcommand("list", "List stored games, newest first");
  command.footer("Example: arbiter games list --name hard --limit 10");
  add_choice_flags(command, flags->choice);
  command.add_flag("--search", flags->search, "Match parts of --name and --event, in any case");
  command.add_option("--status", flags->status, "Only games in this state")
      ->transform(CLI::IsMember({"waiting", "playing", "suspended", "over"}, CLI::ignore_case));
  static const std::map<std::string, ResultFilter> results{{"win", ResultFilter::Win},
                                                           {"loss", ResultFilter::Loss},
                                                           {"draw", ResultFilter::Draw},
                                                           {"forfeit", ResultFilter::Forfeit}};
  command.add_option("--result", flags->result, "Only games that ended so for --name")
      ->transform(CLI::IsMember(results, CLI::ignore_case));
  command
      .add_option("--limit", flags->limit, "How many; 0 for all [40 on a terminal, or else all]")
      ->type_name("N")
      ->check(CLI::Range(0, 1'000'000'000).description(""));
  command.add_flag("--json", flags->json, "Print JSON");
  flags->referee.add_store_to(command);
  command.callback([flags] {
    auto request = flags->choice.request<v1::ListGamesRequest>();
    request.set_search(flags->search);
    if (v1::Status status{}; v1::Status_Parse("STATUS_" + upper_case(flags->status), &status)) {
      request.set_status(status);
    }
    const ResultFilter result =
        flags->result.empty() ? ResultFilter::Any : results.at(flags->result);
    if (flags->choice.name.empty() &&
        (result == ResultFilter::Win || result == ResultFilter::Loss)) {
      throw Error(Error::Invalid, "--result " + flags->result + " needs --name, to say whose");
    }
    list_games(RefereeLink(flags->referee).connection(), request, result, flags->limit,
               flags->json);
  });
}

void add_games_show(CLI::App& games, const SharedGamesFlags& flags) {
  CLI::App& command = *games.add_subcommand("show", "Show a stored game move by move");
  command.footer("Example: arbiter games show 1 --boards");
  command.add_option("id", flags->show.id, "From `arbiter games list`")
      ->type_name("ID")
      ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""))
      ->required();
  command.add_option("--move", flags->show.after_move, "Stop after this many moves")
      ->type_name("N")
      ->check(CLI::Range(0, 1'000'000'000).description(""));
  command.add_flag("--boards", flags->show.boards, "Draw the position after every move");
  command.add_flag("--logs", flags->show.logs, "Show all that the players printed");
  command.add_flag("--graph", flags->show.graph,
                   "Draw each player's own score against the analyst's");
  command.add_flag("--json", flags->show.json, "Print JSON")->excludes("--graph");
  flags->referee.add_store_to(command);
  command.callback([flags] { show_game(RefereeLink(flags->referee).connection(), flags->show); });
}

void add_games_verify(CLI::App& games, const SharedGamesFlags& flags) {
  CLI::App& command = *games.add_subcommand("verify", "Check every move and result in files");
  command.footer("Example: arbiter games verify club.pgn games.jsonl");
  add_files_to_read(command, *flags);
  command.callback([flags] { verify_files(flags->files, flags->json); });
}

void add_games_import(CLI::App& games, const SharedGamesFlags& flags) {
  CLI::App& command = *games.add_subcommand("import", "Store the games in files, if all are valid");
  command.footer("Example: arbiter games import club.pgn");
  add_files_to_read(command, *flags);
  flags->referee.add_store_to(command);
  command.callback([flags] { import_files(flags->files, flags->referee, flags->json); });
}

void add_games_export(CLI::App& games, const SharedGamesFlags& flags) {
  CLI::App& command = *games.add_subcommand("export", "Write stored games to a file, oldest first");
  command.footer("Example: arbiter games export --name hard --out hard.pgn");
  command.add_option("--out", flags->out, "Ends in .jsonl, or for Reversi in .txt, .pgn or .ggf")
      ->type_name("FILE")
      ->required();
  add_choice_flags(command, flags->choice);
  command.add_option("ids", flags->ids, "Only these games")
      ->type_name("ID")
      ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""))
      ->excludes("--game", "--name", "--event");
  flags->referee.add_store_to(command);
  command.callback(
      [flags] { export_games(flags->ids, flags->choice, flags->out, flags->referee); });
}

}  // namespace

void add_games_command(CLI::App& app) {
  const auto flags = std::make_shared<GamesFlags>();
  CLI::App& games = *app.add_subcommand("games", "List, show, verify, import and export games");
  games.footer("Example: arbiter games list");
  games.require_subcommand(1);
  add_games_list(games, flags);
  add_games_show(games, flags);
  add_games_verify(games, flags);
  add_games_import(games, flags);
  add_games_export(games, flags);
}

}  // namespace arbiter::cli
