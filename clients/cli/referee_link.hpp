#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "api/connection.hpp"
#include "cli/local_settings.hpp"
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

// Throws Error::BadData unless the file has a PEM block whose label ends in `label`. Given an empty
// one, gRPC would trust the system's authorities.
std::string read_pem(const std::filesystem::path& file, const std::string& label);

// Throws Error::BadData unless the file holds one word of printable ASCII.
std::string read_token(const std::filesystem::path& file);

}  // namespace arbiter::cli
