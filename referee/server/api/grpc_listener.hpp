// Accepts connections for gRPC, whose own listener takes any number of them, and stops for good the
// first time that it finds no descriptor.
//
// Nobody knows whose a connection is until its first call. Until then it has a place among the new
// connections, which are dropped for newer ones, so the operator can always get in. After that a
// visitor's connection counts against the visitors' quota, and the operator's against none.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "files/descriptor.hpp"
#include "quota/quota.hpp"

namespace arbiter {

// gRPC's name for the other end of a call, such as "ipv4:10.0.0.1:5000".
Caller caller_of_peer(const std::string& peer);

// The address of such a peer, if it begins with "ipv".
std::string host_of_peer(const std::string& peer);

class GrpcListener {
 public:
  // Takes over the descriptor of a new connection.
  using Adopt = std::function<void(int listener, int connection)>;

  // Listens on each address of HOST:PORT, or throws. It accepts nothing before `start`.
  explicit GrpcListener(const std::string& endpoint);

  void start(Adopt adopt);
  void stop() { thread_ = {}; }

  [[nodiscard]] std::uint16_t port() const { return port_; }

  // The connection is busy for as long as the result is kept. Throws Error::OverLimit if it is a
  // visitor's, and there is no room for it.
  std::shared_ptr<void> begin_call(const Caller& caller, bool by_operator);

 private:
  struct Peer;

  void accept_all(const std::stop_token& stop, const Adopt& adopt);
  void accept_one(const Descriptor& listener, const std::stop_token& stop, const Adopt& adopt);
  void forget_closed();

  std::vector<Descriptor> listeners_;
  std::uint16_t port_ = 0;
  Quota new_connections_;
  Quota connections_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Peer>> peers_;  // by Caller::connection
  std::jthread thread_;
};

}  // namespace arbiter
