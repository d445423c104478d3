#include "cli/plugin_actions.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include <fmt/core.h>

#include <arbiter/text.hpp>
#include <arbiter/v1/plugin_service.pb.h>

#include "cli/flag_values.hpp"
#include "cli/interrupt.hpp"
#include "cli/known_rules.hpp"
#include "cli/output.hpp"
#include "entries/archive.hpp"
#include "entries/check.hpp"
#include "entries/scaffold.hpp"
#include "entries/source_player.hpp"
#include "entries/submission.hpp"
#include "errors/catch_error.hpp"
#include "files/files.hpp"
#include "game/time_control.hpp"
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
    throw Error(Error::Invalid, "-o must name the library to write, such as mine.so");
  }
  if (!flags.output.empty()) return flags.output;
  return fs::weakly_canonical(flags.sources.front()).filename().replace_extension(".so");
}

void print_names(std::string_view heading, const tournament::FileNames& files) {
  constexpr std::size_t max_named = 20;
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    if (names.size() < max_named) names.push_back(printable(file.native()));
  }
  if (files.size() > max_named)
    names.push_back(fmt::format("and {} more", files.size() - max_named));
  if (!names.empty()) fmt::print("{}{}\n", heading, join(names, ", "));
}

// Shows an author which of their files count.
void print_files_of(const PluginFlags& flags, const std::string& player) {
  const PlayerSpec spec = PlayerSpec::parse(player);
  if (!spec.is_path() || spec.name.ends_with(".so")) return;
  if (!fs::is_directory(spec.name) && !tournament::is_program_file(spec.name)) return;
  const auto build = tournament::build_source(spec, build_cache(flags.referee.local.database),
                                              {.trusted = flags.referee.local.resolver.trusted});
  print_names("        its files: ", build.files);
  print_names("        left out: ", build.unused);
}

// One file, folder or archive is read as an entry is. It is compiled where it lies if that gives
// the same plugin, so that a debugger finds its source. Returns the compiler's warnings.
std::string build_as_entry(const fs::path& source, const fs::path& output,
                           CompileSettings settings) {
  using namespace tournament;
  const bool is_file = !fs::is_directory(source) && !is_archive(source);
  if (is_file) require_source(source);
  SubmissionSettings reading{.links = settings.trusted ? Links::Anywhere : Links::Inside};
  std::optional<Submission> entry;
  const auto failure = catch_error([&] { entry.emplace(source, std::move(reading)); });
  if (failure && is_file) return compile_plugin({source}, output, settings);
  if (failure) throw Error(*failure);
  if (entry->recipe() == nullptr || entry->recipe()->start) {
    throw Error(Error::BadData, "it has no .cpp file; Python and Java play as they are");
  }
  const EntryFiles& chosen = entry->chosen();
  FileNames data = chosen.files;
  std::erase_if(data, [](const fs::path& file) {
    return is_source_file(file) || is_header(file) || is_build_file(file);
  });
  print_names("To play with these files, give the source itself as the player: ", data);

  // A Makefile may itself have called us.
  const bool has_flags = !chosen.build_file.empty() && std::getenv("MAKELEVEL") == nullptr &&
                         defines_macros(SourceText(entry->root() / chosen.build_file));
  if (has_flags || is_archive(source) || (!chosen.unused.empty() && !settings.debug)) {
    const ScratchFolder cache;
    const fs::path plugin = build_source({source, {}}, cache.path(), settings).player.name;
    replace_file(output, read_file(plugin, max_tree_bytes));
    return {};
  }
  const fs::path root = is_file ? source.parent_path() : entry->root();
  std::vector<fs::path> sources;
  for (const fs::path& file : chosen.sources) {
    sources.push_back(is_file && file == entry->main() ? source
                                                       : root / entry->original_name(file));
  }
  for (const fs::path& file : chosen.files) settings.also_readable.push_back(root / file);
  if (!is_file) settings.also_readable.push_back(root);
  if (!is_file) settings.flags = {"-iquote", root};
  std::ranges::move(chosen.include_flags(root), std::back_inserter(settings.flags));
  return compile_plugin(sources, output, settings);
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
  const std::string player = shell_word("./" + source.parent_path().native());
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

void build_plugin(const PluginFlags& flags) {
  build_library(flags, [&](const fs::path& output, const CompileSettings& settings) {
    return flags.sources.size() == 1 ? build_as_entry(flags.sources.front(), output, settings)
                                     : compile_plugin(flags.sources, output, settings);
  });
}

void build_library(const PluginFlags& flags, const Compile& compile) {
  CompileSettings settings = flags.compile;
  settings.stop = interrupt_token();
  for (const fs::path& source : flags.sources) {
    if (fs::is_directory(source)) continue;
    std::ranges::move(headers_beside(source), std::back_inserter(settings.also_readable));
  }
  const fs::path output = output_of(flags);
  try {
    const std::string warnings = compile(output, settings);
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
  print_files_of(flags, setup.player->facts().spec);
  std::fflush(stdout);
  const std::vector<Finding> findings = check_player(setup);
  int failed = 0;
  for (const Finding& finding : findings) {
    fmt::print("{}", describe(finding, failed == 0));
    if (!finding.problem.empty()) ++failed;
  }
  if (failed > 0) {
    throw Error(Error::Failed,
                fmt::format("{} failed {} of {} checks", name, failed, findings.size() + 1));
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
