#pragma once

#include <string>
#include <vector>

#include "live/referee.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace arbiter::cli {

CLI::Option* add_database_flag(CLI::App& command, RefereeSettings& settings);

// --plugins, --trusted and the limits on a plugin.
void add_resolver_flags(CLI::App& command, ResolverSettings& settings);

// --db and the resolver's flags: those of a referee in this process.
void add_local_flags(CLI::App& command, RefereeSettings& settings);

// The flags of a command that needs a referee.
struct RefereeFlags {
  std::string address;
  std::string token_file;
  bool tls = false;
  std::string tls_authorities_file;
  RefereeSettings local;

  // --referee and how to reach it.
  void add_remote_to(CLI::App& command);
  // Those and --db, for a command that runs no player.
  void add_store_to(CLI::App& command);
  // Those and the local flags.
  void add_to(CLI::App& command);

  // The flags with which another command reaches the same referee or database, but for the token.
  [[nodiscard]] std::vector<std::string> words() const;
};

}  // namespace arbiter::cli
