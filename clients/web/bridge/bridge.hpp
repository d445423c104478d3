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
class ArenaSpec;
class GameRecord;
}  // namespace arbiter::v1

namespace arbiter::web {

// A game as the text of a file with this extension. Throws Error::Invalid if there is no such form.
using RecordWriter = std::function<std::string(const v1::GameRecord&, std::string_view extension)>;

// An arena, from the text of its tournament file.
using ArenaReader = std::function<v1::ArenaSpec(std::string_view text)>;

struct BridgeSettings {
  Endpoint listen;
  // The names that browsers may use, besides any address, "localhost" and the listener's host.
  std::vector<std::string> host_names;
  RecordWriter write_record;
  ArenaReader read_arena{};
  std::vector<std::string> trusted_proxies{};  // addresses whose X-Forwarded-For is believed
  std::int64_t max_connections = 4096;
  std::function<std::string()> trouble{};  // for /healthz; empty text while all is well
  std::string operator_token{};            // for /metrics, and for the operator to sign in
  std::string tls_certificate{};           // PEM; empty for plain HTTP alone
  std::string tls_key{};
  std::string proxy_user_header{};  // in which a trusted proxy says who is signed in
  bool plain_sign_in = false;       // codes and tokens are accepted over plain HTTP from anywhere
};

// Listens on a thread of its own for as long as it lives. Its calls have the operator's power
// only for a browser that has signed in with the operator's token.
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
