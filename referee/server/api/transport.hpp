#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "api/router.hpp"
#include "crypto/digest.hpp"

namespace grpc {
class Channel;
}

namespace arbiter {

struct TransportSettings {
  std::string address{};  // HOST:PORT; empty to be reached from this process alone
  std::string operator_token = unguessable_token();
  std::string tls_certificate{};  // PEM; empty for plain text
  std::string tls_key{};
  int open_calls = 32768;  // visitors' streams
  // Without TLS, an account's code or token is accepted only from loopback and these addresses,
  // unless `plain_sign_in` is set.
  std::vector<std::string> trusted_proxies{};
  bool plain_sign_in = false;
};

class Authenticator;

// Serves a router's methods over gRPC, with health and reflection. Destroying it cancels the calls
// in progress and waits for their handlers.
class Transport {
 public:
  Transport(const Router& router, Authenticator& authenticator, const TransportSettings& settings);
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport();

  [[nodiscard]] std::uint16_t port() const;

  // What gRPC's health service answers.
  void set_healthy(bool healthy);

  // For a client in this process.
  [[nodiscard]] std::shared_ptr<grpc::Channel> channel() const;

 private:
  class Running;

  std::unique_ptr<Running> running_;
};

}  // namespace arbiter
