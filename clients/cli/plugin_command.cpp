#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/plugin_actions.hpp"
#include "game/time_control.hpp"

namespace arbiter::cli {
namespace {

using SharedPluginFlags = std::shared_ptr<PluginFlags>;

void add_new(CLI::App& plugin, const SharedPluginFlags& flags) {
  CLI::App& command = *plugin.add_subcommand("new", "Write NAME/NAME.cpp, a small working plugin");
  command.footer("Example: arbiter plugin new mine");
  command.add_option("NAME", flags->name, "The plugin's name")->required();
  command.add_option("--game", flags->game.game, "The game that it plays [reversi]")
      ->type_name("GAME");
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
  command.add_option("PLAYER", flags.name, "NAME[:key=value,...] or the path of a plugin")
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
  CLI::App& command = *plugin.add_subcommand("replay", "Put one turn to a player again");
  command.footer(
      "A fault report gives the whole command.\n"
      "Example: arbiter plugin replay ./mine.so --moves 'f5 d6 c3' --seed 7");
  add_trial_flags(command, *flags);
  command.add_option("--moves", flags->moves, "The moves before that turn")->type_name("'M1 M2'");
  command
      .add_flag("--pause", flags->pause, "Wait for a debugger to attach; give a long --clock too")
      ->needs("--trusted");
  command.callback([flags] { replay_turn(*flags); });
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
