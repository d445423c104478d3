#include "agents/engine_command.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include <unistd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/file_tree.hpp"
#include "files/files.hpp"
#include "files/sealed_copy.hpp"
#include "log/log.hpp"
#include "system/commands.hpp"
#include "text/shell.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

// The name alone if it is nowhere. Debian puts engines in /usr/games, which root's PATH leaves out.
std::string find_program(const std::string& name) {
  const std::string found = find_command(name, {"/usr/games"});
  return found.empty() ? name : absolute_path(found);
}

// What engines and Arbiter itself write as games are played. It does not change how an engine
// plays.
bool is_engine_output(const fs::path& file) {
  constexpr std::array<std::string_view, 7> extensions{".log", ".pyc",   ".ggf", ".pgn",
                                                       ".sgf", ".jsonl", ".html"};
  const auto is_log = [](const fs::path& part) {
    const std::string stem = lower_case(part.stem().string());
    return stem == "log" || stem == "logs";
  };
  return std::ranges::count(extensions, lower_case(file.extension().string())) > 0 ||
         std::ranges::any_of(file, is_log);
}

// A word, and the paths that it may hold, as in --weights=FILE, -cp A:B and sh -c 'exec ./engine'.
std::vector<std::string_view> paths_in(std::string_view word) {
  std::vector<std::string_view> parts = split(word, "=:; ");
  parts.insert(parts.begin(), word);
  return parts;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

// A path such as ../book would lead nowhere from a scratch folder.
std::string with_outer_paths_absolute(std::string word, const fs::path& start) {
  const std::string original = word;
  const auto parts = split(original, "=:; ");
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    if (!part->starts_with("../")) continue;
    word.insert(static_cast<std::size_t>(part->data() - original.data()), start.native() + '/');
  }
  return word;
}

// The first file that an argument names, which is what an interpreter runs.
std::optional<fs::path> script_of(const std::vector<std::string>& words, const fs::path& start) {
  for (const std::string& word : std::span(words).subspan(1)) {
    if (word.starts_with('-')) continue;
    for (const std::string_view part : paths_in(word)) {
      fs::path path = (start / part).lexically_normal();
      if (std::error_code absent; is_regular_file(path, absent)) return path;
    }
  }
  return std::nullopt;
}

// What an engine needs besides its program or its script: all that is beside it. The
// operator's own folders hold much else, so of those it gets only the usual places for data.
std::vector<fs::path> companions_of(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const char* home = std::getenv("HOME");
  const bool is_operators = is_within(fs::current_path(), folder) ||
                            is_within(fs::temp_directory_path(), folder) ||
                            (home != nullptr && is_within(home, folder));
  if (!is_operators) return {folder};
  return {folder / "data", folder / "resource", folder / "resources", folder / "coefficients"};
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  bool escaped = false;
  char open_quote = 0;
  for (const char c : command) {
    const bool separates = !escaped && open_quote == 0 && white_space.find(c) != std::string::npos;
    if (!std::exchange(in_word, !separates) && !separates) words.emplace_back();
    if (separates) continue;
    const bool special = !std::exchange(escaped, false);
    if (special && c == '\\' && open_quote != '\'') {
      escaped = true;
    } else if (special && (open_quote == 0 ? c == '\'' || c == '"' : c == open_quote)) {
      open_quote = open_quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (escaped || open_quote != 0) throw Error(Error::Invalid, "its command has an open quote");
  if (words.empty()) throw Error(Error::Invalid, "it needs cmd=PROGRAM ARGS");
  return words;
}

void make_engine_paths_absolute(PlayerSpec& spec, const fs::path& base) {
  fs::path start = base;
  if (const auto folder = spec.options.find("dir"); folder != spec.options.end()) {
    if (folder->second.empty()) throw Error(Error::Invalid, "its dir is empty");
    folder->second = absolute_path((base / folder->second).native());
    start = folder->second;
  }
  if (const auto paths = spec.options.find("read"); paths != spec.options.end()) {
    std::vector<std::string> absolute;
    for (const std::string_view path : split(paths->second, ":")) {
      absolute.push_back(absolute_path((base / path).native()));
    }
    paths->second = join(absolute, ":");
  }
  std::vector<std::string> words = split_command(spec.options["cmd"]);
  if (words.front().find('/') != std::string::npos) {
    words.front() = absolute_path((start / words.front()).native());
  }
  spec.options["cmd"] = shell_command(words);
}

EngineCommand EngineCommand::resolve(PlayerSpec& spec) {
  make_engine_paths_absolute(spec);
  EngineCommand command{split_command(spec.options["cmd"]), Options(spec.options).text("dir")};
  if (std::error_code absent; !command.folder.empty() && !is_directory(command.folder, absent)) {
    throw Error(Error::BadData, "its dir " + quote(command.folder.native()) + " is not a folder");
  }
  const std::string paths = Options(spec.options).text("read");
  for (const std::string_view path : split(paths, ":")) {
    if (std::error_code absent; !fs::exists(path, absent)) {
      throw Error(Error::BadData, "there is no " + quote(path) + " for it to read");
    }
    command.readable.emplace_back(path);
  }
  std::string& program = command.words.front();
  if (program.find('/') == std::string::npos) program = find_program(program);
  spec.options["cmd"] = shell_command(command.words);
  return command;
}

LineProcess::Launch EngineCommand::launch(const PlayerLimits& limits, bool trusted) const {
  LineProcess::Launch launch{name(), words, {.working_folder = folder}, true};
  if (trusted) return launch;

  const fs::path start = folder.empty() ? fs::current_path() : folder;
  std::set<fs::path> needed;
  const auto add = [&](const fs::path& path) {
    if (std::error_code absent; fs::exists(path, absent)) needed.insert(path.lexically_normal());
  };
  std::ranges::for_each(readable, add);
  for (const fs::path& file : EngineFiles(*this).paths()) {
    const fs::path path = fs::absolute(file);
    std::error_code absent;
    // What is in its folder comes with that, unless a link leads out of it.
    if (folder.empty() || !is_within(fs::canonical(path, absent), folder)) add(path);
  }
  std::ranges::for_each(companions_of(start / words.front()), add);
  if (const auto script = script_of(words, start))
    std::ranges::for_each(companions_of(*script), add);

  SandboxPolicy& policy = launch.policy = program_policy(limits, folder);
  allow_runtime(policy, words.front());
  // Our own engine is a runtime like any other, wherever it is installed.
  policy.readable.push_back(installation() / "bin/arbiter-engine");
  policy.readable.push_back(installation() / "lib/arbiter/plugins/champion.data");
  policy.readable.push_back(bundled_libraries());
  fs::path last;
  for (const fs::path& path : needed) {
    // A folder is sorted just before what is in it.
    if (!last.empty() && is_within(path, last) && !is_symlink(path)) continue;
    if (is_directory(path)) last = path;
    policy.readable.push_back(path);
    if (!folder.empty() || !is_within(path, start)) continue;
    policy.own_folder = start;
    policy.own_files.push_back(path.lexically_relative(start));
  }
  for (std::string& word : launch.words) word = with_outer_paths_absolute(word, start);
  return launch;
}

std::string EngineCommand::version_of_companions() const {
  constexpr int max_depth = 3;
  const fs::path start = folder.empty() ? fs::current_path() : folder;
  std::vector<fs::path> places = companions_of(start / words.front());
  if (const auto script = script_of(words, start)) {
    std::ranges::move(companions_of(*script), std::back_inserter(places));
  }
  places.insert(places.end(), readable.begin(), readable.end());
  std::set<std::string> versions;
  for (const fs::path& place : places) {
    std::error_code failure;
    const fs::path real = fs::canonical(place, failure);
    const bool is_hashed = !folder.empty() && is_within(place, folder);
    if (failure || is_hashed || real == "/usr/bin" || real == "/usr/games") continue;
    if (!fs::is_directory(real, failure)) versions.insert(file_version(real));
    fs::recursive_directory_iterator entry(real, fs::directory_options::skip_permission_denied,
                                           failure);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
      const fs::path name = entry->path().lexically_relative(real);
      if (entry.depth() == max_depth || name.filename() == ".git")
        entry.disable_recursion_pending();
      if (entry->is_regular_file(failure) && !is_engine_output(name)) {
        versions.insert(file_version(entry->path()));
      }
    }
  }
  return digest(join(versions, ""));
}

EngineFiles::EngineFiles(const EngineCommand& command) {
  bool is_class_path = false;
  for (const std::string& word : command.words) {
    for (const std::string_view part : paths_in(word)) {
      add_file(command.folder / part);
      if (is_class_path) add_folder(command.folder / part.substr(0, part.find('*')));
    }
    is_class_path = word == "-cp" || word == "-classpath" || word == "--class-path";
  }
  if (!command.folder.empty()) add_folder(command.folder);
}

void EngineFiles::add_file(const fs::path& path, const std::string& name) {
  std::error_code absent;
  if (!is_regular_file(path, absent) || ::access(path.c_str(), R_OK) != 0) return;
  if (name.empty() &&
      (path.extension() == ".log" || std::ranges::count(files_, path, &File::path) > 0))
    return;
  files_.push_back({path, name, last_write_time(path, absent)});
}

void EngineFiles::add_folder(const fs::path& folder) {
  for (const fs::path& file : list_files(folder, Links::Anywhere)) {
    if (!is_engine_output(file)) add_file(folder / file, file);
  }
}

std::vector<fs::path> EngineFiles::paths() const {
  std::vector<fs::path> found;
  found.reserve(files_.size());
  for (const File& file : files_) found.push_back(file.path);
  return found;
}

std::string EngineFiles::hash() const {
  std::string digests;
  for (const File& file : files_) {
    std::error_code removed;
    const bool is_unchanged = last_write_time(file.path, removed) == file.written;
    log_debug("the engine's version {} {}", is_unchanged ? "covers" : "leaves out",
              file.path.native());
    if (is_unchanged) digests += file.name + digest_of_file(file.path, max_tree_bytes);
  }
  return digest(digests);
}

}  // namespace arbiter
