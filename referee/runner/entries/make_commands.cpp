#include "entries/make_commands.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fnmatch.h>
#include <re2/re2.h>

#include <arbiter/text.hpp>

#include "agents/engine_command.hpp"
#include "entries/compile.hpp"
#include "errors/catch_error.hpp"

namespace arbiter::tournament {
namespace {

namespace fs = std::filesystem;

bool has_flag(const MakeCommands::Words& command, std::string_view flags) {
  const auto wanted = split(flags);
  return std::find_first_of(command.begin(), command.end(), wanted.begin(), wanted.end()) !=
         command.end();
}

bool calls_arbiter(const MakeCommands::Words& command) {
  return !std::ranges::search(command, std::array{"plugin", "build"}).empty();
}

bool links(const MakeCommands::Words& command) {
  return has_flag(command, "-shared --shared -dynamiclib");
}

bool makes_a_library(const MakeCommands::Words& command) {
  return links(command) || calls_arbiter(command);
}

// The word may be a pattern or a whole path, and the command may have changed its folder.
bool names_source(std::string word, const fs::path& source) {
  if (!is_source_file(word)) return false;
  word = fs::path(word).lexically_normal();
  while (word.starts_with("../")) word.erase(0, 3);
  const std::string name = "/" + source.native();
  return word.starts_with('/') ? word.ends_with(name)
                               : ::fnmatch(("*/" + word).c_str(), name.c_str(), 0) == 0;
}

bool is_for_a_plugin(const MakeCommands::Words& command) {
  return has_flag(command, "-fPIC -fpic") || makes_a_library(command);
}

MakeCommands::Words flags_in(const MakeCommands::Words& command, const fs::path& place) {
  MakeCommands::Words flags;
  for (auto word = command.begin(); word != command.end(); ++word) {
    for (const std::string flag : {"-D", "-U", "-I", "-iquote", "-isystem", "-include"}) {
      if (!word->starts_with(flag) || (*word == flag && word + 1 == command.end())) continue;
      const std::string value = *word == flag ? *++word : word->substr(flag.size());
      const bool is_macro = flag == "-D" || flag == "-U";
      if (!value.empty()) flags.push_back(flag + (is_macro ? value : (place / value).native()));
      break;
    }
  }
  return flags;
}

}  // namespace

MakeCommands::MakeCommands(std::string dry_run) {
  boost::replace_all(dry_run, "\\\n", " ");
  boost::replace_all(dry_run, "; ", "\n");
  for (const std::string_view line : split(dry_run, "\n")) {
    Words command;  // of a compiler, or `arbiter plugin build`
    catch_error([&] { command = split_command(line); });
    if (has_flag(command, "-c -o") || makes_a_library(command))
      commands_.push_back(std::move(command));
  }
}

bool MakeCommands::links_a_library() const { return std::ranges::any_of(commands_, links); }

// Unless a plugin's command names the source, `arbiter plugin build FOLDER` is taken to include it.
std::vector<MakeCommands::Words> MakeCommands::commands_for(const fs::path& source) const {
  std::vector<Words> found;
  std::ranges::copy_if(commands_, std::back_inserter(found), [&](const Words& command) {
    return std::ranges::any_of(command, [&](auto& word) { return names_source(word, source); });
  });
  if (std::ranges::any_of(found, is_for_a_plugin)) return found;
  const auto is_source = [](const std::string& word) { return is_source_file(word); };
  std::ranges::copy_if(commands_, std::back_inserter(found), [&](const Words& command) {
    return calls_arbiter(command) && std::ranges::none_of(command, is_source);
  });
  return found;
}

bool MakeCommands::makes_only_a_program(const fs::path& source) const {
  return std::ranges::none_of(commands_for(source), [](const Words& command) {
    return is_for_a_plugin(command) || has_flag(command, "-c");
  });
}

bool MakeCommands::makes_rival_libraries(const fs::path& source) const {
  std::set<std::set<std::string>> macros;
  for (const Words& command : commands_for(source)) {
    if (!makes_a_library(command)) continue;
    Words flags = flags_in(command, {});
    std::erase_if(flags, [](const std::string& flag) { return !flag.starts_with("-D"); });
    macros.emplace(flags.begin(), flags.end());
  }
  return macros.size() > 1;
}

std::optional<MakeCommands::Words> MakeCommands::flags_of(const fs::path& source,
                                                          const fs::path& place) const {
  const std::vector<Words> commands = commands_for(source);
  if (commands.empty()) return std::nullopt;
  const auto best = std::ranges::find_if(commands, is_for_a_plugin);
  return flags_in(best == commands.end() ? commands.front() : *best, place);
}

// A target's line is followed by comments, and then by its commands. One that has a library's name
// comes before one such as `debug`, which may make the same file in another way.
std::vector<std::string> library_targets(const std::string& database) {
  static const RE2 rule(R"((?m)^(\w[^\s:=%]*):.*\n(?:#.*\n)*((?:\t.*\n|[ ].*\n)+))", RE2::Latin1);
  static const RE2 links(R"(\s-(shared|dynamiclib)\s)", RE2::Latin1);
  std::vector<std::string> by_name;
  std::vector<std::string> by_command;
  re2::StringPiece rest(database);
  for (std::string target, commands; RE2::FindAndConsume(&rest, rule, &target, &commands);) {
    if (target.ends_with(".so")) by_name.push_back(target);
    if (RE2::PartialMatch(commands, links)) by_command.push_back(target);
  }
  std::ranges::sort(by_name);
  std::ranges::sort(by_command);
  return by_name.empty() ? by_command : by_name;
}

}  // namespace arbiter::tournament
