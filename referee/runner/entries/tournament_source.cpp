#include "entries/tournament_source.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <utf8proc.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "entries/compile.hpp"
#include "files/descriptor.hpp"
#include "files/files.hpp"
#include "game/player_spec.hpp"
#include "text/shell.hpp"
#include "tournament/tournament_state.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_tournament_file = 1 << 20;
constexpr std::size_t max_files_in_a_folder = 10'000;

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool is_archive(const fs::path& path) {
  const std::set<std::string> extensions = {".zip", ".tar", ".tgz", ".gz", ".xz", ".7z", ".rar"};
  return extensions.contains(lower_case(path.extension().native()));
}

// Where a database in the same folder keeps the entries that it has built.
bool is_build_cache(const fs::path& path) {
  constexpr std::string_view suffix = "-entries";
  const std::string& text = path.native();
  return text.ends_with(suffix) && fs::is_regular_file(text.substr(0, text.size() - suffix.size()));
}

// An accent is one character or two, depending on the system that a name came through.
std::string standard_name(std::string_view name) {
  const std::string text = printable(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return composed ? reinterpret_cast<const char*>(composed.get()) : text;
}

std::string entry_name(const fs::path& path) {
  const bool whole = is_folder(path) || trim(path.stem().native()).empty();
  return standard_name((whole ? path.filename() : path.stem()).native());
}

v1::Entry& find_or_add(v1::TournamentSpec& spec, const std::string& name) {
  const std::string standard = standard_name(name);
  for (v1::Entry& entry : *spec.mutable_entries()) {
    if (entry.name() == standard) return entry;
  }
  const v1::Entry as_player = player_entry(name);
  for (v1::Entry& entry : *spec.mutable_entries()) {
    if (!name.empty() && entry.player() == as_player.player()) return entry;
  }
  v1::Entry& added = *spec.add_entries() = as_player;
  added.set_baseline(true);
  added.set_unseeded(true);
  return added;
}

}  // namespace

bool is_library(const fs::path& path) { return lower_case(path.extension().native()) == ".so"; }

std::vector<fs::path> visible_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code failure;
  for (fs::directory_iterator file(folder, failure), end; !failure && file != end;
       file.increment(failure)) {
    const std::string name = file->path().filename();
    if (!name.starts_with('.') && name != "__MACOSX") files.push_back(file->path());
    if (files.size() > max_files_in_a_folder) {
      throw Error(Error::OverLimit, fmt::format("{} holds over {} files", quote(folder.native()),
                                                max_files_in_a_folder));
    }
  }
  if (failure) throw system_failure("cannot read " + quote(folder.native()), failure.value());
  std::ranges::sort(files);
  return files;
}

v1::Entry player_entry(const std::string& player, const fs::path& folder) {
  v1::Entry entry;
  entry.set_name(printable(player));
  entry.set_player(printable(player));
  if (player.find('/') == std::string::npos && player.find(".so") == std::string::npos) {
    return entry;
  }
  PlayerSpec spec = PlayerSpec::parse(player);
  if (const auto command = spec.options.find("cmd");
      !spec.is_path() && command != spec.options.end()) {
    std::vector<std::string> words = split_command(command->second);
    if (words.front().find('/') != std::string::npos) {
      words.front() = absolute_path((folder / words.front()).native());
    }
    command->second = shell_command(words);
    entry.set_player(to_string(spec));
  }
  if (!spec.is_path()) return entry;
  const fs::path library = fs::absolute(folder / spec.name).lexically_normal();
  entry.set_name(printable(to_string(PlayerSpec{library.stem(), spec.options})));
  entry.set_player(to_string(PlayerSpec{library, spec.options}));
  return entry;
}

void TournamentSource::add_folder(const fs::path& folder) {
  std::vector<fs::path> found;
  std::map<std::string, int> uses;
  std::vector<std::string> ignored;
  for (const fs::path& path : visible_files(fs::absolute(folder).lexically_normal())) {
    if (is_folder(path) && (path.extension() == ".data" || is_build_cache(path))) continue;
    if (is_folder(path) || is_source_file(path) || is_library(path)) {
      found.push_back(path);
      ++uses[entry_name(path)];
    } else {
      ignored.push_back(printable(path.filename().native()));
    }
  }
  std::map<std::string, int> given;
  for (const fs::path& path : found) {
    const std::string name =
        uses[entry_name(path)] == 1 ? entry_name(path) : standard_name(path.filename().native());
    v1::Entry& entry = *spec.add_entries();
    entry.set_name(++given[name] == 1 ? name : fmt::format("{} ({})", name, given[name]));
    entry.set_path(path);
    entry.set_unseeded(true);
  }
  if (ignored.empty()) return;
  warnings.push_back("these are not .so files, C++ files or folders, so they are not entries: " +
                     join(ignored, ", "));
}

v1::TournamentSpec TournamentSource::completed() const {
  if (std::ssize(baselines) > max_entries) {
    throw Error(Error::Invalid, fmt::format("a tournament may have {} baselines", max_entries));
  }
  v1::TournamentSpec whole = spec;
  whole.set_name(standard_name(spec.name()));
  for (v1::Entry& entry : *whole.mutable_entries()) entry.set_name(standard_name(entry.name()));
  for (const std::string& baseline : baselines) find_or_add(whole, baseline).set_baseline(true);
  if (!spec.anchor().empty()) whole.set_anchor(find_or_add(whole, spec.anchor()).name());
  return whole;
}

TournamentSource read_source(const fs::path& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  TournamentSource source;
  if (is_folder(path)) {
    source.add_folder(path);
  } else if (is_archive(path)) {
    throw Error(Error::Invalid,
                quote(path.native()) + " is an archive; unpack it, and give the folder");
  } else {
    const std::string text = read_text_file(path, largest_tournament_file);
    try {
      source = parse_tournament_file(text, whole.parent_path());
    } catch (const Error& error) {
      throw error.at(printable(path.native()));
    }
  }
  if (source.spec.name().empty()) {
    source.spec.set_name(entry_name(whole.has_filename() ? whole : whole.parent_path()));
  }
  return source;
}

}  // namespace arbiter::tournament
