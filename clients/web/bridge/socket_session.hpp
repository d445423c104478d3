#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>

#include "quota/quota.hpp"
#include "web/bridge/rates.hpp"
#include "web/bridge/referee_proxy.hpp"

namespace arbiter::web {

// The calls on one WebSocket. Destroying it cancels them.
class SocketSession {
 public:
  using Send = std::function<void(CallId, const Reply&)>;

  // `place` is the socket's, which counts as idle when the page has made no call for a while.
  SocketSession(RefereeProxy& proxy, Rates& rates, Client client, Quota::Hold& place, Send send);

  // Throws Error::BadData if the text is not a frame. Any other error is sent as the answer.
  void receive(std::string_view text);

 private:
  static constexpr std::size_t max_calls = 32;

  void start(const Frame& frame);

  RefereeProxy& proxy_;
  Rates& rates_;
  Client client_;
  Quota::Hold& place_;
  Send send_;
  TokenBucket call_rate_{300, 100};
  TokenBucket costly_call_rate_{100, 4};
  bool has_moved_ = false;
  std::map<CallId, RefereeProxy::Subscription> calls_;
};

}  // namespace arbiter::web
