#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "api/connection.hpp"
#include "web/bridge/event_loop.hpp"

namespace arbiter::web {

// Makes a call without blocking the loop, on which `on_end(answer, failure)` then runs.
template <typename Answer, typename Handler>
void ask(const Connection& referee, const Connection::Message& request,
         std::shared_ptr<EventLoop> loop, Handler on_end) {
  const auto answer = std::make_shared<Answer>();
  referee.start<Answer>(
      request, [answer](const Answer& received) { *answer = received; },
      [answer, loop = std::move(loop), on_end = std::move(on_end)](
          const std::optional<Error>& failure) { loop->post([=] { on_end(*answer, failure); }); });
}

}  // namespace arbiter::web
