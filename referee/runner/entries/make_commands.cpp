#include "entries/make_commands.hpp"

#include <algorithm>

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

// The word may be a pattern or a whole path, and the command may have changed its folder.
bool names_source(std::string word, const fs::path& source) {
  if (!is_source_file(word)) return false;
  word = fs::path(word).lexically_normal();
  while (word.starts_with("../")) word.erase(0, 3);
  const std::string name = "/" + source.native();
  return word.starts_with('/') ? word.ends_with(name)
                               : ::fnmatch(("*/" + word).c_str(), name.c_str(), 0) == 0;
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
    if (has_flag(command, "-c -o -shared plugin")) commands_.push_back(std::move(command));
  }
}

bool MakeCommands::links_a_library() const {
  return std::ranges::any_of(
      commands_, [](const Words& command) { return has_flag(command, "-shared -dynamiclib"); });
}

std::optional<MakeCommands::Words> MakeCommands::flags_of(const fs::path& source,
                                                          const fs::path& place) const {
  std::optional<Words> first;
  for (const Words& command : commands_) {
    if (std::ranges::none_of(command, [&](auto& word) { return names_source(word, source); })) {
      continue;
    }
    if (has_flag(command, "-fPIC -fpic -shared -dynamiclib")) return flags_in(command, place);
    if (!first) first = flags_in(command, place);
  }
  return first;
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
