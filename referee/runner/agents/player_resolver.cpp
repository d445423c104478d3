#include "agents/player_resolver.hpp"

#include <fmt/format.h>

#include <arbiter/text.hpp>

#include "agents/engine_agent.hpp"
#include "agents/plugin.hpp"
#include "agents/program.hpp"
#include "errors/catch_error.hpp"
#include "game/source_name.hpp"
#include "game/time_control.hpp"
#include "games/registry.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

PlayerSpec without_alias(const PlayerSpec& given, const Rules& rules, const OptionMap& options) {
  const bool has_stand_in = !rules.variant_hard.empty() && !variant_of(rules, options).empty();
  const std::map<std::string_view, std::string_view> aliases{
      {"easy", rules.easy},
      {"medium", rules.medium},
      {"hard", has_stand_in ? rules.variant_hard : rules.hard}};
  const auto alias = aliases.find(lower_case(given.name));
  if (alias == aliases.end() || alias->second.empty()) return given;
  PlayerSpec spec = PlayerSpec::parse(alias->second);
  for (const auto& [key, value] : given.options) spec.options[key] = value;
  return spec;
}

// The first folder that has a name wins.
std::map<std::string, fs::path> plugin_files(const std::vector<fs::path>& folders) {
  std::map<std::string, fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
      const std::string name = entry.path().stem();
      if (entry.path().extension() == ".so" && !name.starts_with('.')) files.emplace(name, entry);
    }
  }
  return files;
}

fs::path find_plugin(const std::string& name, const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders) {
    std::error_code absent;
    if (fs::path file = folder / (name + ".so"); fs::exists(file, absent)) return file;
  }
  const auto files = plugin_files(folders);
  for (const auto& [known, file] : files) {
    if (lower_case(known) == lower_case(name)) return file;
  }
  constexpr std::size_t max_suggested = 20;
  std::vector<std::string> names{"easy", "medium", "hard"};
  for (const auto& [known, file] : files) {
    if (names.size() < max_suggested) names.push_back(printable(known));
  }
  throw Error(Error::Invalid, "unknown player " + quote(name) + "; try " + join(names, ", ") +
                                  ", or a path such as ./mine");
}

std::string existing_path(const std::string& path) {
  std::error_code unknown;
  if (!fs::exists(path, unknown) && !unknown) {
    const std::string kind = path.ends_with(".so") ? "plugin " : "file or folder ";
    throw Error(Error::NotFound, "there is no " + kind + quote(path));
  }
  return absolute_path(path);
}

std::vector<std::string> without_variant_marks(std::vector<std::string> games) {
  for (std::string& game : games) {
    if (game.ends_with('+')) game.pop_back();
  }
  return games;
}

}  // namespace

void require_plays(const std::vector<std::string>& games, const SeatAssignment& assignment,
                   const std::string& subject) {
  const std::string& game = assignment.rules->name;
  if (!plays(games, game)) {
    const std::string played = join(without_variant_marks(games), ", ");
    throw Error(Error::Invalid,
                subject + " plays " + (games.empty() ? "no game" : played) + ", not " + game);
  }
  if (!plays(games, *assignment.rules)) {
    throw Error(Error::Invalid, subject + " searches with the game's rules, so it cannot play " +
                                    game + ", which has secrets");
  }
  const std::string variant = variant_of(*assignment.rules, assignment.options);
  if (variant.empty() || plays(games, game + '+')) return;
  throw Error(Error::Invalid,
              subject + " plays only standard " + game + ", and not the variant with " + variant);
}

PlayerResolver::PlayerResolver(ResolverSettings settings)
    : settings_(std::move(settings)),
      folders_{shipped_plugins()},
      plugins_(std::make_unique<PluginCache>(host_settings())) {
  for (const fs::path& folder : settings_.plugin_folders) {
    std::error_code absent;
    if (!fs::is_directory(folder, absent)) {
      throw Error(Error::NotFound, "there is no plugin folder " + quote(folder.string()));
    }
    folders_.emplace_back(absolute_path(folder.native()));
  }
}

PlayerResolver::~PlayerResolver() = default;

PlayerHandle PlayerResolver::resolve(std::string_view spec, const Rules& rules,
                                     const OptionMap& options) {
  const PlayerSpec given = PlayerSpec::parse(spec);
  if (const auto kind = settings_.extra_kinds.find(given.name);
      kind != settings_.extra_kinds.end()) {
    return kind->second(given, rules, options);
  }
  if (is_engine(given)) {
    try {
      if (given.name == "program") {
        return command_player(given, {&rules, options}, {settings_.limits, settings_.trusted});
      }
      return engine_player(given, {&rules, options}, settings_.limits, settings_.trusted);
    } catch (const Error& error) {
      throw error.at("player " + quote(spec));
    }
  }
  const std::string subject = "player " + quote(spec);
  PlayerSpec found = without_alias(given, rules, options);
  if (!given.is_path()) {
    const fs::path file = find_plugin(found.name, folders_);
    found.name = file.stem();  // "Random" is the same player as "random", and plays the same games
    return plugins_->at(file)->player(
        {.name = printable(to_string(given)), .spec = to_string(found)}, found.options,
        {&rules, options}, subject);
  }
  found.name = existing_path(given.name);
  const std::string name = name_of_path_player(found);
  BuiltPlayer player = built(found, subject);
  if (auto* plugin = std::get_if<PlayerSpec>(&player)) {
    PlayerFacts facts{.name = name, .spec = to_string(found)};
    if (const auto own = plugin->options.extract(source_name_option)) {
      facts.source_name = printable(own.mapped());
    }
    try {
      return plugins_->at(plugin->name)->player(facts, plugin->options, {&rules, options}, subject);
    } catch (const Error& error) {
      throw Error(error.kind(), with_source_name(error.what(), facts.source_name));
    }
  }
  Program& program = std::get<Program>(player);
  program.facts.name = name;
  program.facts.spec = to_string(found);
  return program_player(std::move(program), {&rules, options}, host_settings(), subject);
}

BuiltPlayer PlayerResolver::built(PlayerSpec spec, const std::string& subject) const {
  if (!settings_.build || spec.name.ends_with(".so")) return spec;
  try {
    return settings_.build(std::move(spec));
  } catch (const Error& error) {
    throw error.at(subject);
  }
}

HostSettings PlayerResolver::host_settings() const {
  return {settings_.limits, settings_.trusted, settings_.before_loading};
}

std::optional<std::string> PlayerResolver::unsafe_action(std::string_view spec) const {
  const PlayerSpec given = PlayerSpec::parse(spec);
  if (settings_.extra_kinds.contains(given.name)) return "a player of the kind " + given.name;
  if (is_engine(given)) return "running an engine";
  if (given.is_path()) return "naming a player by its path";
  return std::nullopt;
}

std::vector<std::string> PlayerResolver::games_of(std::string_view spec) {
  PlayerSpec given = PlayerSpec::parse(spec);
  const std::string subject = "player " + quote(spec);
  if (given.is_path()) given.name = existing_path(given.name);
  const BuiltPlayer player = given.is_path() ? built(given, subject) : given;
  std::vector<std::string> games;
  catch_error([&] {
    const auto* plugin = std::get_if<PlayerSpec>(&player);
    if (plugin == nullptr) {
      games = program_games(std::get<Program>(player), host_settings(), subject);
      return;
    }
    const fs::path file =
        plugin->is_path() ? fs::path(plugin->name) : find_plugin(given.name, folders_);
    games = plugins_->at(file)->facts(subject).games;
  });
  return without_variant_marks(games);
}

std::string PlayerResolver::limits_text() const {
  const PlayerLimits& limits = settings_.limits;
  return fmt::format("--max-memory {} --max-threads {} --startup-time {}{}", limits.memory_mb,
                     limits.threads, format_duration(limits.startup),
                     settings_.trusted ? " --trusted" : "");
}

std::vector<v1::Plugin> PlayerResolver::list() {
  std::vector<v1::Plugin> plugins;
  for (const auto& [name, file] : plugin_files(folders_)) {
    v1::Plugin& listed = plugins.emplace_back();
    listed.set_name(printable(name));
    try {
      const PluginFacts facts = plugins_->at(file)->facts(listed.name());
      listed.set_description(facts.description);
      for (const auto& game : without_variant_marks(facts.games)) listed.add_games(game);
    } catch (const Error& error) {
      if (error.kind() == Error::Refused) throw;  // the kernel's failing, not the plugin's
      const std::string_view problem = error.what();
      listed.set_problem(std::string(problem.substr(0, problem.find('\n'))));
    }
  }
  return plugins;
}

}  // namespace arbiter
