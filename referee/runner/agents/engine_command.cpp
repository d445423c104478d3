#include "agents/engine_command.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/process/environment.hpp>
#include <boost/process/search_path.hpp>
#include <unistd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "files/file_tree.hpp"
#include "log/log.hpp"
#include "text/shell.hpp"

namespace arbiter {
namespace {

namespace fs = std::filesystem;

// The name alone if it is nowhere. Debian puts engines in /usr/games, which root's PATH leaves out.
std::string find_program(const std::string& name) {
  auto folders = boost::this_process::path();
  folders.emplace_back("/usr/games");
  const std::string found = boost::process::search_path(name, folders).string();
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
  std::string& program = command.words.front();
  if (program.find('/') == std::string::npos) program = find_program(program);
  spec.options["cmd"] = shell_command(command.words);
  return command;
}

EngineFiles::EngineFiles(const EngineCommand& command) {
  bool is_class_path = false;
  for (const std::string& word : command.words) {
    add_file(command.folder / word);
    // As in --weights=FILE, -cp A:B and sh -c 'exec ./engine'.
    for (const std::string_view part : split(word, "=:; ")) {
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
