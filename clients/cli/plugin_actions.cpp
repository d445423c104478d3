#include "cli/plugin_actions.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include <fmt/format.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/plugin_service.pb.h>

#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "entries/check.hpp"
#include "entries/scaffold.hpp"
#include "entries/source_player.hpp"
#include "entries/submission.hpp"
#include "errors/catch_error.hpp"
#include "game/time_control.hpp"
#include "sandbox/trace_protocol.hpp"
#include "text/shell.hpp"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

// Shows an author which of their files count. Returns whether Arbiter compiles them into a plugin.
bool print_files_of(const PluginFlags& flags, const std::string& player) {
  const PlayerSpec spec = PlayerSpec::parse(player);
  if (!spec.is_path() || spec.name.ends_with(".so")) return false;
  if (!fs::is_directory(spec.name) && !tournament::is_program_file(spec.name)) return false;
  const auto build = tournament::build_source(spec, build_cache(flags.referee.local.database),
                                              {.trusted = flags.referee.local.resolver.trusted});
  fmt::print("{}", build.describe_files());
  return build.player.name.ends_with(".so") && std::ranges::any_of(build.files, is_source_file);
}

// Without --game, a plugin that plays only other games is tried at the first of them.
const Rules& game_for(const PluginFlags& flags, PlayerResolver& resolver) {
  if (!flags.game.game.empty()) return flags.game.rules();
  const auto games = resolver.games_of(flags.game.player(flags.name));
  const auto& known = known_rules().all();
  const auto played = std::ranges::find_if(
      known, [&](const Rules& rules) { return std::ranges::count(games, rules.name) > 0; });
  return played == known.end() ? known.front() : *played;
}

void wait_for_debugger(int pid) {
  fmt::print(stderr, "Run `gdb -p {}`, set a breakpoint, `continue`, and then press Enter here.\n",
             pid);
  std::getchar();
}

// Builds the source again, with sanitizers. Only a bug counts against it, and never that this
// cannot be done here.
bool passes_with_sanitizers(PluginFlags flags) {
  const std::string task = "a search for hidden bugs, with sanitizers";
  flags.compile.sanitize = true;
  HiddenBugs found;
  const auto error = catch_error([&] { found = find_hidden_bugs(trial_of(flags)); });
  if (error && error->kind() == Error::Cancelled) throw Error(*error);
  if (error) {
    const std::string_view text = error->what();
    if (text.find(sanitizer_mark) != std::string_view::npos) {
      fmt::print("FAILED  {}: {}\n", task, text);
      return false;
    }
    found.obstacle = text.substr(0, text.find('\n'));
  }
  if (found.bug) {
    found.bug->task = task + ", in " + found.bug->task;
    found.bug->report.mutable_replay_command()->append(" --sanitize");
    fmt::print("{}", describe(*found.bug, true));
  } else if (found.obstacle.empty()) {
    fmt::print("ok      {}\n", task);
  } else {
    fmt::print("skipped the rest of {}: {}\n", task, found.obstacle);
  }
  return !found.bug;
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
  ResolverSettings settings = resolver_settings(flags.referee.local);
  if (flags.compile.sanitize) {
    constexpr int room_for_sanitizers = 3;
    settings.limits.memory_mb = room_for_sanitizers * settings.limits.memory_mb + 128;
    settings.limits.startup *= room_for_sanitizers;
    settings = tournament::with_source_players(
        settings, [&] { return build_cache(flags.referee.local.database); },
        interrupt_token_if_watched(), true);
  }
  settings.before_loading = [pausing](int pid) {
    if (*pausing) wait_for_debugger(pid);
  };
  if (flags.pause) settings.limits.startup = longest_time;
  PlayerResolver resolver(settings);
  GameFlags game = flags.game;
  game.learned = &game_for(flags, resolver);
  DryRunSetup setup{nullptr, &game.rules(), game.options(), game.clock(), seed};
  setup.player = resolver.resolve(game.player(flags.name), game.rules(), setup.options);
  *pausing = flags.pause;
  return setup;
}

void print_indented(std::string_view heading, std::string_view text) {
  fmt::print("{}", indented(heading, text));
}

void new_plugin(const PluginFlags& flags) {
  const Rules& rules = flags.game.rules();
  const fs::path source = write_new_plugin(flags.name, rules, flags.language, flags.game.options());
  const std::string player = shell_word(("." / source.parent_path().lexically_normal()).native());
  const std::string game =
      &rules == &known_rules().shipped().front()
          ? ""
          : " --game " + (rules.source.path.empty() ? rules.name : shell_word(rules.source.path));
  std::string options;
  for (const std::string& each : flags.game.settings) options += " --option " + shell_word(each);
  fmt::print("Wrote {}. Next:\n", printable(source.native()));
  fmt::print("  arbiter plugin check {}{}{}\n", player, rules.source.path.empty() ? "" : game,
             options);
  fmt::print("  arbiter match {}{}{}{}\n", player, rules.seats.size() > 1 ? " medium" : "", game,
             options);
}

void check_plugin(const PluginFlags& flags) {
  const DryRunSetup setup = trial_of(flags);
  const std::string& name = setup.player->facts().name;
  fmt::print("ok      {} loads and plays {}\n", name, setup.rules->title);
  const bool is_compiled = print_files_of(flags, setup.player->facts().spec);
  std::fflush(stdout);
  const std::vector<Finding> findings = check_player(setup);
  int failed = 0;
  for (const Finding& finding : findings) {
    fmt::print("{}", describe(finding, failed == 0));
    if (!finding.problem.empty()) ++failed;
  }
  std::fflush(stdout);
  if (is_compiled && !passes_with_sanitizers(flags)) ++failed;
  if (failed > 0) {
    throw Error(Error::Failed, fmt::format("{} failed {} of {} checks", name, failed,
                                           findings.size() + (is_compiled ? 2 : 1)));
  }
  fmt::print("{} passed every check.\n", name);
}

void list_plugins(const PluginFlags& flags) {
  const Rules* rules = flags.game.game.empty() ? nullptr : &flags.game.rules();
  v1::ListPluginsResponse listed;
  std::vector<std::vector<std::string>> rows;
  for (const v1::Plugin& plugin : installed_plugins(flags)) {
    if (rules != nullptr && !plays(plugin.games(), *rules)) continue;
    *listed.add_plugins() = plugin;
    std::string games = join(plugin.games(), " ");
    if (games == "* -secrets") games = "no secrets";
    rows.push_back({plugin.name(), games == "*" ? "all" : games,
                    plugin.problem().empty() ? plugin.description() : plugin.problem()});
  }
  if (flags.json) return print_json(to_json(listed));
  print_table({"Plugin", "Games", "Description"}, rows);
}

}  // namespace arbiter::cli
