#include "cli/plugin_actions.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/plugin_service.pb.h>

#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "entries/check.hpp"
#include "entries/scaffold.hpp"
#include "game/time_control.hpp"
#include "games/shipped.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

// A lone source file may include these. Links are left out, since one could lead anywhere.
std::vector<fs::path> headers_beside(const fs::path& source) {
  std::vector<fs::path> headers;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(fs::absolute(source).parent_path(), unreadable)) {
    const bool header = std::ranges::count(split(".h .hpp .hh .hxx .inc .ipp"),
                                           entry.path().extension().native()) > 0;
    if (header && fs::is_regular_file(entry.symlink_status(unreadable))) headers.push_back(entry);
  }
  return headers;
}

fs::path output_of(const PluginFlags& flags) {
  if (is_source_file(flags.output)) {
    throw Error(Error::Invalid, "-o must name the plugin to write, such as mine.so");
  }
  if (!flags.output.empty()) return flags.output;
  return fs::weakly_canonical(flags.sources.front()).filename().replace_extension(".so");
}

// Without --game, a plugin that plays only other games is tried at the first of them.
const Rules& game_for(const PluginFlags& flags, PlayerResolver& resolver) {
  if (!flags.game.game.empty()) return flags.game.rules();
  const auto games = resolver.games_of(flags.game.player(flags.name));
  const auto& known = shipped_games().all();
  const auto played = std::ranges::find_if(
      known, [&](const Rules& rules) { return std::ranges::count(games, rules.name) > 0; });
  return played == known.end() ? known.front() : *played;
}

void wait_for_debugger(int pid) {
  fmt::print(stderr, "Run `gdb -p {}`, set a breakpoint, `continue`, and then press Enter here.\n",
             pid);
  std::getchar();
}

void print_finding(const Finding& finding, bool in_full) {
  if (finding.problem.empty()) return fmt::print("ok      {}\n", finding.task);
  fmt::print("FAILED  {}: {}\n", finding.task, finding.problem);
  if (!in_full) return;
  print_indented("  The position:", finding.report.position());
  print_indented("  The end of its log:", finding.report.log_tail());
  print_indented("  To see it again:", finding.report.replay_command());
}

std::vector<v1::Plugin> installed_plugins(const PluginFlags& flags) {
  if (flags.referee.address.empty()) return PlayerResolver(flags.referee.local.resolver).list();
  std::vector<v1::Plugin> plugins;
  RefereeLink(flags.referee)
      .connection()
      .list<v1::ListPluginsResponse>(v1::ListPluginsRequest(), [&](const auto& page) {
        plugins.insert(plugins.end(), page.plugins().begin(), page.plugins().end());
        return true;
      });
  return plugins;
}

}  // namespace

DryRunSetup trial_of(const PluginFlags& flags) {
  const std::uint64_t seed = parse_seed(flags.seed);
  // The hosts in which the resolver tries the plugin out are not the one to debug.
  const auto pausing = std::make_shared<bool>(false);
  ResolverSettings settings = flags.referee.local.resolver;
  settings.before_loading = [pausing](int pid) {
    if (*pausing) wait_for_debugger(pid);
  };
  if (flags.pause) settings.limits.startup = longest_time;
  PlayerResolver resolver(settings);
  GameFlags game = flags.game;
  game.game = game_for(flags, resolver).name;
  DryRunSetup setup{nullptr, &game.rules(), game.options(), game.clock(), seed};
  setup.player = resolver.resolve(game.player(flags.name), game.rules(), setup.options);
  *pausing = flags.pause;
  return setup;
}

void print_indented(std::string_view heading, std::string_view text) {
  if (text.empty()) return;
  fmt::print("{}\n", heading);
  for (const std::string_view line : split(text, "\n")) fmt::print("    {}\n", line);
}

void new_plugin(const PluginFlags& flags) {
  const Rules& rules = flags.game.rules();
  const fs::path source = write_new_plugin(flags.name, rules, flags.language);
  const bool is_plugin = source.extension() == ".cpp";
  const std::string library =
      shell_word(is_plugin ? "./" + source.stem().string() + ".so" : source.native());
  const std::string game = &rules == &shipped_games().all().front() ? "" : " --game " + rules.name;
  fmt::print("Wrote {}. Next:\n", printable(source.native()));
  if (is_plugin) {
    fmt::print("  arbiter plugin build {} -o {}\n", shell_word(source.native()), library);
  }
  fmt::print("  arbiter plugin check {}\n", library);
  fmt::print("  arbiter match {}{}{}\n", library, rules.seats.size() > 1 ? " medium" : "", game);
}

void build_plugin(const PluginFlags& flags) {
  CompileSettings settings = flags.compile;
  settings.stop = interrupt_token();
  for (const fs::path& source : flags.sources) {
    if (fs::is_directory(source)) continue;
    std::ranges::move(headers_beside(source), std::back_inserter(settings.also_readable));
  }
  const fs::path output = output_of(flags);
  try {
    const std::string warnings = compile_plugin(flags.sources, output, settings);
    if (!warnings.empty()) fmt::print(stderr, "{}\n", warnings);
  } catch (const Error& error) {
    throw error.at("cannot build " + printable(output.native()));
  }
  fmt::print("Built {}\n", printable(output.native()));
}

void check_plugin(const PluginFlags& flags) {
  const DryRunSetup setup = trial_of(flags);
  const std::string& name = setup.player->facts().name;
  fmt::print("ok      {} loads and plays {}\n", name, setup.rules->title);
  std::fflush(stdout);
  const std::vector<Finding> findings = check_player(setup);
  int failed = 0;
  for (const Finding& finding : findings) {
    print_finding(finding, failed == 0);
    if (!finding.problem.empty()) ++failed;
  }
  if (failed > 0) {
    throw Error(Error::Failed,
                fmt::format("{} failed {} of {} checks", name, failed, findings.size() + 1));
  }
  fmt::print("{} passed every check.\n", name);
}

void list_plugins(const PluginFlags& flags) {
  const std::string game = flags.game.game.empty() ? "" : flags.game.rules().name;
  v1::ListPluginsResponse listed;
  std::vector<std::vector<std::string>> rows;
  for (const v1::Plugin& plugin : installed_plugins(flags)) {
    if (!game.empty() && !plays(plugin.games(), game)) continue;
    *listed.add_plugins() = plugin;
    const std::string games = join(plugin.games(), " ");
    rows.push_back({plugin.name(), games == "*" ? "all" : games,
                    plugin.problem().empty() ? plugin.description() : plugin.problem()});
  }
  if (flags.json) return print_json(to_json(listed));
  print_table({"Plugin", "Games", "Description"}, rows);
}

}  // namespace arbiter::cli
