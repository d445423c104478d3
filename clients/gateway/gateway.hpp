#pragma once

#include <memory>

#include "api/endpoint.hpp"
#include "gateway/settings.hpp"

namespace arbiter {
class Connection;
}

namespace arbiter::gateway {

// Serves the course protocol, on a thread of its own, for as long as it exists.
class Gateway {
 public:
  // Listens at once, or throws. The referee need not be there yet. Its operator's token, if the
  // connection has one, is used for `settings.players` and to call off a game between two AIs.
  Gateway(Settings settings, const Connection& referee);
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  // Tells each client, and closes its connection.
  ~Gateway();

  [[nodiscard]] Endpoint endpoint() const;

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
};

}  // namespace arbiter::gateway
