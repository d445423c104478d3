#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>

#include "web/bridge/quota.hpp"
#include "web/bridge/referee_proxy.hpp"

namespace arbiter::web {

// The calls on one WebSocket. Destroying it cancels them.
class SocketSession {
 public:
  using Send = std::function<void(CallId, const Reply&)>;

  SocketSession(RefereeProxy& proxy, Quota& quota, Send send);

  // Throws Error::BadData if the text is not a frame. Any other error is sent as the answer.
  void receive(std::string_view text);

 private:
  static constexpr std::size_t max_calls = 32;

  void start(const Frame& frame);

  RefereeProxy& proxy_;
  Quota& quota_;
  Send send_;
  TokenBucket call_rate_{300, 100};
  std::map<CallId, RefereeProxy::Subscription> calls_;
};

}  // namespace arbiter::web
