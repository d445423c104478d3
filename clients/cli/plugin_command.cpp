#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/flag_values.hpp"
#include "cli/plugin_actions.hpp"
#include "cli/plugin_replay.hpp"
#include "game/replay.hpp"
#include "game/time_control.hpp"

namespace arbiter::cli {
namespace {

using SharedPluginFlags = std::shared_ptr<PluginFlags>;

void add_new(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command =
      *plugin.add_subcommand("new", "Write a small working bot into the folder NAME");
  command.footer("Example: arbiter plugin new mine");
  command.add_option("NAME", flags->name, "The plugin's name")->required();
  command
      .add_option("--game", flags->game.game, "A game, or the path of a library of rules [reversi]")
      ->type_name("GAME");
  command.add_option("--option", flags->game.settings, "An option of the game; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--language", flags->language, "c++, python or java [c++]")
      ->type_name("LANGUAGE");
  command.callback([flags] { new_plugin(*flags); });
}

void add_build(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command = *plugin.add_subcommand("build", "Compile source into a plugin");
  command.footer("Example: arbiter plugin build mine/mine.cpp -o mine.so");
  CompileSettings& settings = flags->compile;
  command.add_option("SOURCE", flags->sources, "Source files, or a folder of them")->required();
  command.add_option("-o,--out", flags->output, "The plugin to write [SOURCE's name, as .so]")
      ->type_name("FILE.so");
  command.add_flag("--debug", settings.debug, "With symbols and no optimisation");
  command.add_flag("--sanitize", settings.sanitize,
                   "Stop at a bad index, freed memory or undefined behaviour; slower");
  command.add_option("-D", flags->macros, "Define a macro; may be repeated")
      ->type_name("NAME[=VALUE]")
      ->allow_extra_args(false);
  command.add_option("-I", flags->include_folders, "A folder of headers; may be repeated")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  command.add_flag("--trusted", settings.trusted, "Let the compiler read any file");
  command
      .add_option_function<std::string>(
          "--time", [&settings](const std::string& time) { settings.time = parse_duration(time); },
          "The compiler's limit on CPU time [1m]")
      ->type_name("TIME");
  command.add_option("--memory", settings.memory_mb, "The compiler's limit on memory [2048]")
      ->type_name("MB")
      ->check(CLI::Range(128, 1 << 20).description(""));
  command.callback([flags] { build_plugin(*flags); });
}

void add_trial_flags(CLI::App& command, PluginFlags& flags) {
  command
      .add_option("PLAYER", flags.name,
                  "NAME[:key=value,...], or the path of a source file, folder or plugin")
      ->required();
  flags.game.add_to(command);
  command.add_option("--seed", flags.seed, "The player's seed [0]")->type_name("N");
  add_resolver_flags(command, flags.referee.local.resolver);
}

void add_check(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command =
      *plugin.add_subcommand("check", "Try a player on the turns that most often go wrong");
  command.footer("Example: arbiter plugin check ./mine.so");
  add_trial_flags(command, *flags);
  command.callback([flags] { check_plugin(*flags); });
}

void add_replay(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command = *plugin.add_subcommand("replay", "Put a game's turns to a player again");
  command.footer(
      "A fault report gives the whole command. For a tournament's game, --id is enough.\n"
      "Example: arbiter plugin replay ./mine.so --moves 'f5 d6 c3' --seed 7");
  add_trial_flags(command, *flags);
  command.get_option("PLAYER")->required(false);
  const auto replay = std::make_shared<ReplayFlags>();
  auto* id = command.add_option("--id", replay->id, "A stored game, or one of those in --file")
                 ->type_name("ID")
                 ->check(CLI::Range(std::int64_t{1}, largest_game_id).description(""));
  auto* file = command.add_option("--file", replay->file, "A file of games")->type_name("FILE");
  command.add_option("--db", flags->referee.local.database, "The database, for --id")
      ->type_name("FILE")
      ->needs(id)
      ->excludes(file);
  flags->referee.add_remote_to(command);
  command.get_option("--referee")->needs(id)->excludes(file, "--db");
  command.add_option("--move", replay->move, "Stop with this move of that game, and take its seat")
      ->type_name("N")
      ->check(CLI::Range(1, max_moves).description(""));
  command.add_option("--seat", replay->seat, "Its seat in that game [the one that forfeited]")
      ->type_name("SEAT");
  const std::map<std::string, v1::Ending> faults{{"crash", v1::ENDING_CRASH},
                                                 {"timeout", v1::ENDING_TIMEOUT},
                                                 {"illegal-move", v1::ENDING_ILLEGAL_MOVE}};
  for (CLI::Option* spelled_out :
       {command.get_option("--game"), command.get_option("--option"),
        command.add_option("--moves", replay->moves, "The moves before its last turn")
            ->type_name("'M1 M2'"),
        command.add_option("--opening", replay->opening, "It is not asked for the first N [0]")
            ->type_name("N")
            ->check(CLI::Range(0, max_moves).description("")),
        command.add_option("--used", replay->used, "The time that each of its earlier turns took")
            ->type_name("'T1 T2'"),
        command.add_option("--fault", replay->fault, "To expect: crash, timeout or illegal-move")
            ->type_name("KIND")
            ->transform(CLI::CheckedTransformer(faults).description(""))}) {
    spelled_out->excludes(id, file);
  }
  command.add_flag("--sanitize", flags->compile.sanitize, "Build C++ source with sanitizers");
  command
      .add_flag("--pause", flags->pause, "Wait for a debugger to attach; give a long --clock too")
      ->needs("--trusted");
  command.callback([flags, replay, &command] {
    replay->has_seed = command.count("--seed") > 0;
    replay_game(*flags, *replay);
  });
}

void add_plugin_list(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command = *plugin.add_subcommand("list", "List the plugins that can be named");
  command.footer("Example: arbiter plugin list --game reversi");
  command.add_option("--game", flags->game.game, "Only those that play this game")
      ->type_name("GAME");
  command.add_flag("--json", flags->json, "Print one JSON object");
  flags->referee.add_to(command);
  command.callback([flags] { list_plugins(*flags); });
}

}  // namespace

void add_plugin_command(CLI::App& app) {
  const auto flags = std::make_shared<PluginFlags>();
  CLI::App& plugin = *app.add_subcommand("plugin", "Write, build and try out plugins");
  plugin.footer("Example: arbiter plugin new mine");
  plugin.require_subcommand(1);
  for (const auto add : {add_new, add_build, add_check, add_replay, add_plugin_list}) {
    add(plugin, flags);
  }
}

}  // namespace arbiter::cli
