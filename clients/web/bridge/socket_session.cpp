#include "web/bridge/socket_session.hpp"

#include <string>
#include <utility>

#include "log/log.hpp"

namespace arbiter::web {

SocketSession::SocketSession(RefereeProxy& proxy, Quota& quota, Send send)
    : proxy_(proxy), quota_(quota), send_(std::move(send)) {}

void SocketSession::receive(std::string_view text) {
  const Frame frame = parse_frame(text);
  if (frame.verb == "cancel") {
    calls_.erase(frame.id);
    return;
  }
  if (calls_.contains(frame.id)) throw Error(Error::BadData, "that ID is of a call under way");
  try {
    start(frame);
  } catch (const Error& error) {
    log_debug("a call from the page was refused: {}", error.what());
    send_(frame.id, {Reply::End, std::make_shared<const std::string>(end_text(error))});
  }
}

void SocketSession::start(const Frame& frame) {
  if (!call_rate_.take()) throw Error(Error::OverLimit, "too many calls: wait a moment");
  if (calls_.size() >= max_calls) {
    throw Error(Error::OverLimit,
                "a socket may have " + std::to_string(max_calls) + " calls under way");
  }
  const PageCall call = parse_call(frame.verb, frame.body);
  if (call.kind == CallKind::Costly && !quota_.costly_calls.take()) {
    throw Error(Error::OverLimit, "too many games, hints and reviews: wait a moment");
  }
  calls_[frame.id] = proxy_.start(call, [this, id = frame.id](const Reply& reply) {
    send_(id, reply);
    if (reply.kind == Reply::End) calls_.erase(id);
  });
}

}  // namespace arbiter::web
