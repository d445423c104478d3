#include "entries/interface.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "agents/runtimes.hpp"
#include "crypto/digest.hpp"
#include "entries/archive.hpp"
#include "entries/author_folder.hpp"
#include "entries/interface_file.hpp"
#include "entries/source_kinds.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr const char* interface_key = "interface";
constexpr const char* no_interface = "none";
constexpr std::size_t largest_interface_file = 64 << 10;

fs::path shipped_interfaces() { return installation() / "share/arbiter/interfaces"; }

bool is_shipped_interface(const std::string& name) {
  std::error_code absent;
  return name.find('/') == std::string::npos &&
         fs::exists(shipped_interfaces() / name / interface_file_name, absent);
}

// A folder may also be named by its TOML file.
fs::path interface_folder(const std::string& name, const fs::path& base = {}) {
  fs::path folder = is_shipped_interface(name) ? shipped_interfaces() / name : base / name;
  if (folder.filename() == interface_file_name) folder = fs::absolute(folder).parent_path();
  std::error_code absent;
  if (fs::exists(folder / interface_file_name, absent)) return fs::canonical(folder);
  std::vector<std::string> names;
  for (const fs::path& each : visible_files(shipped_interfaces())) names.push_back(each.filename());
  throw Error(Error::Invalid, "unknown interface " + quote(name) + "; try " + join(names, ", ") +
                                  ", or a folder that holds " + interface_file_name);
}

// An interface with its options checked.
struct ChosenInterface {
  fs::path folder;
  InterfaceFile file;
  OptionMap options;

  explicit ChosenInterface(const PlayerSpec& spec, const fs::path& base = {})
      : folder(interface_folder(spec.name, base)) {
    const fs::path path = folder / interface_file_name;
    const std::string text = read_text_file(path, largest_interface_file);
    try {
      file = parse_interface_file(text, folder);
    } catch (const Error& error) {
      throw error.at(printable(path.native()));
    }
    try {
      options = file.completed(spec.options);
    } catch (const Error& error) {
      throw error.at("the interface " + printable(folder.filename().native()));
    }
  }
};

// `options` are a player's.
PlayerSpec interface_among(OptionMap options) {
  std::string name = std::move(options.extract(interface_key).mapped());
  return {std::move(name), std::move(options)};
}

// Empty if it has none.
std::string interface_of_entry(const v1::Entry& entry) {
  if (entry.player().empty()) return entry.interface();
  const PlayerSpec player = PlayerSpec::parse(entry.player());
  const bool has_one = player.is_path() && player.options.contains(interface_key);
  return has_one ? to_string(interface_among(player.options)) : "";
}

Error shared_folder_error(const fs::path& folder, const fs::path& file) {
  return {Error::Refused,
          fmt::format("every student's program can read the interface's folder {}, which holds {}; "
                      "give the interface a folder of its own",
                      quote(folder.native()), quote(file.native()))};
}

// Python leaves __pycache__ behind when an instructor tries an adapter by hand. Another TOML file
// may be a rubric, and an archive may be the whole class.
std::string interface_identity(const ChosenInterface& chosen) {
  const auto is_cache = [](const fs::path& path) { return path.filename() == "__pycache__"; };
  const std::vector<fs::path> files = list_files(chosen.folder, Links::Inside, is_cache);
  const fs::path& provided = chosen.file.recipe.provided;
  for (const fs::path& file : files) {
    const fs::path path = chosen.folder / file;
    if (file == interface_file_name || (!provided.empty() && is_under(path, provided))) continue;
    if (file.extension() == ".toml" || is_archive(file) || is_course_file(path)) {
      throw shared_folder_error(chosen.folder, file);
    }
  }
  return digest(file_digests(chosen.folder, files));
}

// The adapter's one argument is the entry's main file or, in Java, its class.
Program adapter_program(const ChosenInterface& chosen, const BuiltEntry& built,
                        const PlayerLimits& limits) {
  const fs::path& adapter = chosen.file.adapter;
  const bool java = adapter.extension() == ".java";
  Program program = java
                        ? java_program(built.folder, java_class_path(built), adapter.stem(), limits)
                        : python_program(built.folder, adapter);
  program.command.push_back(java ? built.main_class : built.main.native());
  program.readable.push_back(chosen.folder);
  program.options = chosen.options;
  program.facts.takes_openings = program.facts.takes_positions = !chosen.file.start_only;
  program.least_startup_time = chosen.file.least_startup_time;
  program.reusable = false;  // the courses start a program for each game
  return program;
}

}  // namespace

std::string locate_interface(std::string_view text, const fs::path& base) {
  if (text.empty() || text == no_interface) return "";
  PlayerSpec spec = PlayerSpec::parse(text);
  const ChosenInterface chosen(spec, base);
  if (!is_shipped_interface(spec.name)) spec.name = chosen.folder;
  return to_string(spec);
}

OptionMap interface_options(std::string_view located) {
  if (located.empty()) return {};
  PlayerSpec spec = PlayerSpec::parse(located);
  spec.options[interface_key] = spec.name;
  return spec.options;
}

std::string with_interface(const std::string& player, std::string_view located) {
  PlayerSpec spec = PlayerSpec::parse(player);
  if (!spec.is_path() || is_library(spec.name)) return player;
  const auto own = spec.options.find(interface_key);
  if (own == spec.options.end()) {
    if (located.empty()) return player;
    spec.options.merge(interface_options(located));
  } else if (own->second == no_interface) {
    spec.options.erase(own);
  } else {
    own->second = locate_interface(own->second);
  }
  return to_string(spec);
}

v1::TimeControl interface_clock(std::string_view located) {
  return located.empty() ? v1::TimeControl()
                         : ChosenInterface(PlayerSpec::parse(located)).file.clock;
}

void set_interface(v1::TournamentSpec& spec, const std::string& located) {
  for (v1::Entry& entry : *spec.mutable_entries()) {
    if (!entry.player().empty()) {
      const std::string chosen = entry.interface().empty() ? located : entry.interface();
      entry.set_player(with_interface(entry.player(), chosen == no_interface ? "" : chosen));
      entry.clear_interface();
    } else if (entry.interface() == no_interface || is_library(entry.path())) {
      entry.clear_interface();
    } else if (entry.interface().empty() && !entry.path().empty()) {
      entry.set_interface(located);
    }
  }
}

void suit_settings_to_interfaces(v1::TournamentSpec& spec) {
  v1::MatchSettings& settings = *spec.mutable_settings();
  std::set<std::string> seen = {""};
  for (const v1::Entry& entry : spec.entries()) {
    const auto [located, is_new] = seen.insert(interface_of_entry(entry));
    if (!is_new) continue;
    const ChosenInterface chosen(PlayerSpec::parse(*located));
    if (settings.clock().ByteSizeLong() == 0) *settings.mutable_clock() = chosen.file.clock;
    if (!chosen.file.start_only || settings.openings() == "none") continue;
    if (!settings.openings().empty() || settings.has_openings_text()) {
      throw Error(Error::Invalid, "programs for " + printable(chosen.folder.filename().native()) +
                                      " can only play from the start, so they take no openings");
    }
    settings.set_openings("none");
  }
}

void require_outside_its_interface(const PlayerSpec& source) {
  const auto name = source.options.find(interface_key);
  if (name == source.options.end()) return;
  const fs::path folder = interface_folder(name->second);
  std::error_code absent;
  const fs::path path = fs::canonical(source.name, absent);
  if (is_under(path, folder)) throw shared_folder_error(folder, path.lexically_relative(folder));
}

Recipe interface_recipe(const OptionMap& options) {
  const ChosenInterface chosen(interface_among(options));
  Recipe recipe = chosen.file.recipe;
  recipe.identity = interface_identity(chosen);
  recipe.start = [chosen](const BuiltEntry& built, const OptionMap& /*options*/,
                          const PlayerLimits& limits) {
    return adapter_program(chosen, built, limits);
  };
  return recipe;
}

}  // namespace arbiter::tournament
