// Serves the page, and turns its calls into gRPC calls.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/connection.hpp"
#include "api/endpoint.hpp"

namespace arbiter::v1 {
class GameRecord;
}

namespace arbiter::web {

// A game as the text of a file with this extension. Throws Error::Invalid if there is no such form.
using RecordWriter = std::function<std::string(const v1::GameRecord&, std::string_view extension)>;

// Whom the bridge serves on one connection, as the referee is told.
struct Client {
  std::string address;
  std::string id;
};

struct BridgeSettings {
  Endpoint listen;
  // The names that browsers may use, besides any address, "localhost" and the listener's host.
  std::vector<std::string> host_names;
  RecordWriter write_record;
  std::vector<std::string> trusted_proxies{};  // addresses whose X-Forwarded-For is believed
  std::int64_t max_connections = 4096;
  std::function<std::string()> trouble{};  // for /healthz; empty text while all is well
  std::string metrics_token{};             // for /metrics
};

// Listens on a thread of its own for as long as it lives. Its calls have none of the operator's
// power.
class Bridge {
 public:
  Bridge(const Connection& referee, BridgeSettings settings);
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;
  ~Bridge();

  // With the port that was picked.
  [[nodiscard]] const Endpoint& endpoint() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace arbiter::web
