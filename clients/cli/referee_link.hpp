#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "api/connection.hpp"
#include "cli/referee_flags.hpp"

namespace arbiter {
class Server;
}

namespace arbiter::cli {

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

// $XDG_DATA_HOME/arbiter. Empty if the user has no home.
std::filesystem::path data_folder_path();

// The same, made if need be.
std::filesystem::path data_folder();

// Where the keys of names are kept for that referee's host. Empty if there is no data folder.
std::filesystem::path name_key_folder(const RefereeFlags& flags);

// Throws Error::BadData unless the file has a PEM block whose label ends in `label`. Given an empty
// one, gRPC would trust the system's authorities.
std::string read_pem(const std::filesystem::path& file, const std::string& label);

// Throws Error::BadData unless the file holds one word of printable ASCII.
std::string read_token(const std::filesystem::path& file);

// Where source is built, beside the database or, if that is empty, the default one.
std::filesystem::path build_cache(const std::filesystem::path& database);

// Those of `settings`, under which the path of a source file, a folder or an archive is a player.
ResolverSettings resolver_settings(const RefereeSettings& settings);

// With the default database filled in, and the kinds of player that the clients provide.
RefereeSettings complete(RefereeSettings settings);

}  // namespace arbiter::cli
