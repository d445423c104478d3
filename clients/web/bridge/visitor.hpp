#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string_view>

#include "web/bridge/allowance.hpp"
#include "web/bridge/relay.hpp"

namespace arbiter::web {

// The calls on one WebSocket. They are cancelled when it goes.
class Visitor {
 public:
  using Send = std::function<void(CallId, const Reply&)>;

  Visitor(Relay& relay, Quota& quota, Send send);

  // Throws Error::BadData if the text is no frame. Any other fault is the call's answer.
  void receive(std::string_view text);

 private:
  static constexpr std::size_t most_calls = 32;

  void start(const Frame& frame);

  Relay& relay_;
  Quota& quota_;
  Send send_;
  Allowance calls_allowed_{300, 100};
  std::map<CallId, Relay::Subscription> calls_;
};

}  // namespace arbiter::web
