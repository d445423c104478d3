// `arbiter arena`, and the three commands of a student's that stand beside it.
#include <memory>

#include <CLI/CLI.hpp>

#include "cli/arena_actions.hpp"
#include "cli/commands.hpp"
#include "cli/flag_values.hpp"

namespace arbiter::cli {
namespace {

// Adds commands that share one set of arguments.
class ArenaCommands {
 public:
  using Action = void (*)(const ArenaArguments&);

  void add_for_students(CLI::App& app) {
    CLI::App& login = add(app, "login", "Sign in to an arena with your code", log_in,
                          "--referee 127.0.0.1:7050 --code ABCD-EFGH-JKMN-PQRS");
    arguments_->referee.add_remote_to(login);
    login.get_option("--referee")->required();
    login.get_option("--token-file")
        ->description("Keep the token in this file, and not where other commands find it");
    login.add_option("--code", arguments_->code, "It works once")->type_name("CODE")->required();

    CLI::App& logout = add(app, "logout", "End this machine's sign-in to an arena", log_out, "cup");
    logout.remove_option(logout.get_option("--json"));
    add_arena(logout);
    arguments_->referee.add_remote_to(logout);

    CLI::App& submit = add(app, "submit", "Upload a player to an arena, and wait for its check",
                           submit_to_arena, "cup mine.so");
    add_arena(submit);
    submit.add_option("path", arguments_->path, "A source file, a folder or an archive")
        ->type_name("PATH")
        ->required();
    submit.add_option("--for", arguments_->id, "For the staff: the student whose entry it is")
        ->type_name("ID");
    arguments_->referee.add_to(submit);
  }

  void add_setup(CLI::App& group) {
    CLI::App& create = add(group, "create", "Make an arena from a tournament file with a deadline",
                           create_arena, "cup.toml");
    create.add_option("file", arguments_->path, "The TOML file")->type_name("FILE")->required();
    arguments_->referee.add_to(create);

    CLI::App& roster = add_about_arena(group, "roster", "Add a class list, and print each new code",
                                       load_arena_roster, "cup canvas.csv --codes codes.csv");
    roster
        .add_option("file", arguments_->path, "The columns id and name, or a course system's own")
        ->type_name("FILE")
        ->required();
    roster.add_option("--codes", arguments_->codes_file, "Write the codes to a new CSV file too")
        ->type_name("FILE");

    CLI::App& set = add(group, "set", "Change the deadline or the settings, or publish the grades",
                        set_arena, "cup --deadline 2099-03-01T23:59:00-05:00");
    add_arena(set);
    add_deadline(set);
    set.add_option("--file", arguments_->path, "Take all else but the name from this TOML file")
        ->type_name("FILE");
    set.add_flag("--publish,!--unpublish", arguments_->publish,
                 "Let each student see their own grade and feedback");
    arguments_->referee.add_to(set);

    arguments_->referee.add_store_to(add(group, "list", "List the arenas", list_arenas, "--json"));
  }

  void add_accounts(CLI::App& group) {
    CLI::App& add =
        add_about_arena(group, "add", "Add a late joiner, an assistant or an instructor",
                        add_to_arena, "cup ta1 --name 'First Assistant' --role assistant");
    add_id(add, "Their id")->required();
    add.add_option("--name", arguments_->name, "Their name [the id]")->type_name("NAME");
    add.add_option("--role", arguments_->role, "student, assistant or instructor [student]")
        ->type_name("ROLE");
    add.add_option("--team", arguments_->team, "The team that they join")->type_name("NAME");

    CLI::App& team =
        add_about_arena(group, "team", "Put students in a team, which shares its entry", make_team,
                        "cup Red 1001 1002");
    team.add_option("team", arguments_->team, "Its name, or none to work alone")
        ->type_name("TEAM")
        ->required();
    team.add_option("ids", arguments_->ids, "The students")->type_name("ID")->required();

    CLI::App& extend = add_about_arena(group, "extend", "Give one student a later deadline",
                                       extend_deadline, "cup 1001 --deadline 2099-03-03T23:59:00Z");
    add_id(extend, "The student")->required();
    add_deadline(extend)->required();

    add_id(add_about_arena(group, "code", "Make a new code, for a lost one or a second device",
                           print_new_code, "cup 1001"));
    add_id(add_about_arena(group, "sign-out", "End all of an account's tokens, and its code",
                           sign_out_everywhere, "cup 1001"));

    CLI::App& drop = add_about_arena(group, "drop", "Take out someone who has left the course",
                                     drop_from_arena, "cup 1002");
    add_id(drop, "Their id")->required();
    drop.add_flag("--undo", arguments_->undo, "Bring them back, with their versions");
  }

  void add_results(CLI::App& group) {
    add_about_arena(group, "standings", "Print the leaderboard", print_arena_standings, "cup");
    add_about_arena(group, "overview", "Show who has not submitted, and who is failing",
                    print_arena_overview, "cup");

    CLI::App& versions = add_about_arena(group, "versions", "List an entry's uploads, with ratings",
                                         print_arena_versions, "cup 1001");
    add_id(versions);
    add_version(versions, "Print this version's receipt and log");

    CLI::App& games = add_about_arena(group, "games", "List an entry's latest games",
                                      print_arena_games, "cup 1001");
    add_id(games);
    games.add_flag("--all", arguments_->all, "List every game");
    games.add_option("--log", arguments_->game, "Print the log and the fault of this game")
        ->type_name("GAME")
        ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""));

    CLI::App& challenge = add(group, "challenge", "Play two unrated games against another entry",
                              challenge_in_arena, "cup easy");
    add_arena(challenge);
    challenge.add_option("opponent", arguments_->opponent, "A name on the leaderboard")
        ->type_name("NAME")
        ->required();
    challenge.add_option("--for", arguments_->id, "For the staff: the student who challenges")
        ->type_name("ID");
    arguments_->referee.add_remote_to(challenge);

    CLI::App& download = add_about_arena(group, "download", "Write the submissions, a folder each",
                                         download_from_arena, "cup --out handed-in");
    add_id(download, "One student [yourself or, for the staff, everyone]");
    download.add_option("--out", arguments_->out, "The folder")->type_name("DIR")->required();
    auto* version = add_version(download, "This version [the one that plays, or else the latest]");
    download.add_flag("--all", arguments_->all, "Every version that is kept")->excludes(version);
  }

  void add_final(CLI::App& group) {
    CLI::App& final = add(group, "final", "Play the final tournament, and write the grades",
                          run_arena_final, "cup --early --gradebook upload.csv");
    add_arena(final);
    final
        .add_option("--gradebook", arguments_->gradebook,
                    "Write a CSV file for the roster's course system, or else for a spreadsheet")
        ->type_name("FILE");
    final.add_option("--spreadsheet", arguments_->spreadsheet, "Write every figure as CSV")
        ->type_name("FILE");
    final.add_option("--feedback", arguments_->feedback, "Write a page for each student")
        ->type_name("DIR");
    final.add_flag("--early", arguments_->early, "Play it although someone may still upload");
    final.add_flag("--again", arguments_->again,
                   "Run it although nothing in the arena has changed");
    arguments_->referee.add_to(final);
  }

 private:
  CLI::App& add(CLI::App& parent, const std::string& name, const char* help, Action action,
                const std::string& example) {
    CLI::App& command = *parent.add_subcommand(name, help);
    const std::string group = parent.get_parent() == nullptr ? "" : parent.get_name() + ' ';
    command.footer("Example: arbiter " + group + name + ' ' + example);
    command.add_flag("--json", arguments_->json, "Print one JSON object");
    command.callback([arguments = arguments_, action] { action(*arguments); });
    return command;
  }

  // For a command that runs no player.
  CLI::App& add_about_arena(CLI::App& group, const std::string& name, const char* help,
                            Action action, const std::string& example) {
    CLI::App& command = add(group, name, help, action, example);
    add_arena(command);
    arguments_->referee.add_store_to(command);
    return command;
  }

  void add_arena(CLI::App& command) {
    command.add_option("arena", arguments_->arena, "Its name")->type_name("ARENA")->required();
  }

  CLI::Option* add_id(CLI::App& command, const char* help = "For the staff: whose [your own]") {
    return command.add_option("id", arguments_->id, help)->type_name("ID");
  }

  CLI::Option* add_deadline(CLI::App& command) {
    return command
        .add_option("--deadline", arguments_->deadline,
                    "As in 2027-03-01T23:59:00-05:00 (RFC 3339), or none")
        ->type_name("TIME");
  }

  CLI::Option* add_version(CLI::App& command, const char* help) {
    return command.add_option("--version", arguments_->number, help)
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000'000).description(""));
  }

  std::shared_ptr<ArenaArguments> arguments_ = std::make_shared<ArenaArguments>();
};

}  // namespace

void add_arena_commands(CLI::App& app) {
  CLI::App& group = *app.add_subcommand("arena", "Let a class upload players to a leaderboard");
  group.require_subcommand(1);
  group.footer("Example: arbiter arena create cup.toml");
  ArenaCommands commands;
  commands.add_setup(group);
  commands.add_accounts(group);
  commands.add_results(group);
  commands.add_final(group);
  commands.add_for_students(app);
}

}  // namespace arbiter::cli
