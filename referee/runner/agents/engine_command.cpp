#include "agents/engine_command.hpp"

#include <cstdlib>
#include <filesystem>
#include <ranges>
#include <utility>

#include <unistd.h>

#include <arbiter/error.hpp>
#include <arbiter/text.hpp>

#include "crypto/digest.hpp"
#include "game/player_spec.hpp"

namespace arbiter {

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

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return absolute_path(name);
  const char* path = std::getenv("PATH");
  for (const std::filesystem::path folder : split(path != nullptr ? path : "", ":")) {
    if (::access((folder / name).c_str(), X_OK) == 0) {
      return absolute_path((folder / name).native());
    }
  }
  const std::string game = "/usr/games/" + name;
  return ::access(game.c_str(), X_OK) == 0 ? game : name;
}

std::string hash_of_command(const std::vector<std::string>& command) {
  constexpr std::size_t largest_program = 1 << 30;
  std::string hashes;
  for (const std::string& word : command | std::views::take(2)) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(word, missing) || ::access(word.c_str(), R_OK) != 0) {
      continue;
    }
    hashes += digest_of_file(word, largest_program);
  }
  return digest(hashes);
}

}  // namespace arbiter
