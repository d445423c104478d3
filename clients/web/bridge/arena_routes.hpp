// What an arena needs beyond the socket's calls: cookies, uploads and downloads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "web/bridge/bridge.hpp"
#include "web/bridge/event_loop.hpp"
#include "web/bridge/messages.hpp"
#include "web/bridge/sessions.hpp"

namespace arbiter::web {

// What is settled from a request's headers, before its body is read.
struct Admission {
  std::optional<Response> refusal{};
  std::size_t max_body = 0;
  // Whose share of the memory for transfers it uses; empty if it needs none.
  std::string account{};
  std::size_t reserve = 0;  // what answering may take, besides the body
};

class ArenaRoutes {
 public:
  using Admit = std::function<void(Admission)>;

  ArenaRoutes(Sessions& sessions, const BridgeSettings& settings, std::shared_ptr<EventLoop> loop)
      : sessions_(sessions), settings_(settings), loop_(std::move(loop)) {}

  // Whether one of the routes has this request's path.
  static bool has_path(const Request& request);

  // A stranger is refused here, and so cannot fill the server's memory. What an account may do is
  // for the referee to say.
  void admit(const Request& request, const Admit& admit) const;

  // For a request that was admitted.
  void answer(const Request& request, const Respond& respond) const;

 private:
  Sessions& sessions_;
  const BridgeSettings& settings_;
  std::shared_ptr<EventLoop> loop_;
};

}  // namespace arbiter::web
