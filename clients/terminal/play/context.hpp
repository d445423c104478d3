// `arbiter play`: a person's client of the referee. It knows no rules.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include <arbiter/v1/record.pb.h>

#include "api/connection.hpp"
#include "terminal/play/name_keys.hpp"

namespace arbiter::play {

// What the person asked for. Whatever is empty takes its default.
struct PlayOptions {
  std::string name;
  std::string game{};
  std::string against{};
  std::string role{};
  std::map<std::string, std::string> options{};
  v1::TimeControl clock{};
  std::optional<std::uint64_t> seed{};
  std::optional<std::string> resume{};  // an id, a file, or empty for the newest
  std::optional<std::string> review{};  // an id, or empty for the newest
};

// What every part of `arbiter play` needs.
struct Context {
  Connection referee;
  // Where this referee's seat tokens are kept. Empty for a referee in this process, which gives
  // its operator new ones.
  std::filesystem::path token_folder{};
  NameKeyring keyring{};
  // The start of a command that reaches the same referee, for advice on what to run next.
  std::string command = "arbiter play";
  std::stop_token stop{};
};

// Each returns when the person is done, with any unfinished game suspended.
void play_on_screen(const Context& context, const PlayOptions& wanted);
void play_in_lines(const Context& context, const PlayOptions& wanted);

}  // namespace arbiter::play
