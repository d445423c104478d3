#pragma once

#include "api/health_monitor.hpp"
#include "api/transport.hpp"
#include "live/referee.hpp"

namespace arbiter {

namespace arena {
class ArenaJobs;
}

// A referee with all its services, behind gRPC.
class Server {
 public:
  Server(const RulesRegistry& registry, const RefereeSettings& referee,
         const TransportSettings& transport);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] std::uint16_t port() const { return transport_.port(); }
  [[nodiscard]] std::shared_ptr<grpc::Channel> channel() const { return transport_.channel(); }
  [[nodiscard]] const std::string& operator_token() const { return operator_token_; }

  // As HealthMonitor::trouble. Only a referee that is shared is checked.
  [[nodiscard]] std::string trouble() const { return health_ ? health_->trouble() : ""; }

  // Stores every open game, tells its watchers, and accepts no more. Call it before closing the
  // front ends, so that their players are not taken to have dropped out.
  void suspend_games();

 private:
  Referee referee_;
  std::unique_ptr<arena::ArenaJobs> arena_jobs_;
  std::string operator_token_;
  std::unique_ptr<Authenticator> authenticator_;
  Transport transport_;
  std::optional<HealthMonitor> health_;
};

}  // namespace arbiter
