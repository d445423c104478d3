// What `arbiter serve` and `arbiter gateway` share.
#pragma once

#include <memory>
#include <string>

#include "agents/player_resolver.hpp"
#include "gateway/gateway.hpp"

namespace CLI {
class App;
}

namespace arbiter::cli {

struct GatewayFlags {
  static constexpr const char* usual_address = "127.0.0.1:7023";

  std::string address;
  gateway::Settings settings;

  void add_to(CLI::App& command);

  // Null if there is no address. `resolver` is the referee's, if that runs in this process: the
  // players of easy, medium and hard are then checked at once.
  [[nodiscard]] std::unique_ptr<gateway::Gateway> open(const Connection& referee,
                                                       const ResolverSettings* resolver) const;
};

}  // namespace arbiter::cli
