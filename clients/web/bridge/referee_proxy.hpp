// Makes the page's calls to the referee. All who watch one thing share one call, which is made as a
// visitor and whose responses are turned into JSON once, so the referee's work does not grow with
// the audience.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "web/bridge/event_loop.hpp"
#include "web/bridge/frames.hpp"
#include "web/bridge/sessions.hpp"

namespace arbiter::web {

// A frame without its "ID ".
struct Reply {
  enum Kind {
    Response,
    State,  // a response that the next one replaces
    End,
  };

  Kind kind = Response;
  std::shared_ptr<const std::string> text;
};

class RefereeProxy {
 public:
  using OnReply = std::function<void(const Reply&)>;

  // Replies come for as long as this is kept. Dropping it cancels the call.
  using Subscription = std::shared_ptr<void>;

  RefereeProxy(const Sessions& sessions, std::shared_ptr<EventLoop> loop);

  // `on_reply` runs on the loop, and may do so before this returns. A shared call is charged to the
  // client who first asks for it.
  [[nodiscard]] Subscription start(const PageCall& call, const Client& client, OnReply on_reply);

 private:
  class UpstreamCall;

  std::shared_ptr<UpstreamCall> start_upstream(const PageCall& call, const Client& client);
  std::shared_ptr<UpstreamCall> shared_upstream(const PageCall& call, const Client& client);

  const Sessions& sessions_;
  std::shared_ptr<EventLoop> loop_;
  std::map<std::string, std::weak_ptr<UpstreamCall>> shared_;  // by request
};

}  // namespace arbiter::web
