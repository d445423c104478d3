#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "connection/connection.hpp"
#include "table/referee.hpp"

namespace CLI {
class App;
}

namespace arbiter {
class Server;
}

namespace arbiter::cli {

// --plugins, --trusted and the limits on a plugin.
void add_roster_flags(CLI::App& command, RosterSettings& settings);

// --db and the roster's flags: those of a referee in this process.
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
};

// A connection to the referee that --referee names, or else to one in this process, of which the
// user is the operator.
class RefereeLink {
 public:
  explicit RefereeLink(const RefereeFlags& flags);
  RefereeLink(const RefereeLink&) = delete;
  RefereeLink& operator=(const RefereeLink&) = delete;
  ~RefereeLink();

  [[nodiscard]] const Connection& connection() const { return connection_; }

 private:
  std::unique_ptr<Server> server_;
  Connection connection_;
};

// $XDG_DATA_HOME/arbiter, made if need be.
std::filesystem::path data_folder();

inline constexpr std::size_t largest_pem_file = 1 << 20;

// Throws Error::BadData unless the file holds one word of printable ASCII.
std::string read_token(const std::filesystem::path& file);

// With the default database filled in, and the kinds of player that the clients provide.
RefereeSettings complete(RefereeSettings settings);

}  // namespace arbiter::cli
