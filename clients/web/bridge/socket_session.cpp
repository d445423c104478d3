#include "web/bridge/socket_session.hpp"

#include <string>
#include <utility>

#include "log/log.hpp"

namespace arbiter::web {

SocketSession::SocketSession(RefereeProxy& proxy, Rates& rates, Client client, Quota::Hold& place,
                             Send send)
    : proxy_(proxy),
      rates_(rates),
      client_(std::move(client)),
      place_(place),
      send_(std::move(send)) {}

void SocketSession::receive(std::string_view text) {
  const Frame frame = parse_frame(text);
  // An open page sends these by itself, so they do not show that anybody is using it.
  if (frame.verb == "ping") {
    return send_(frame.id, {Reply::End, std::make_shared<const std::string>(end_text({}))});
  }
  has_moved_ |= frame.verb == "MakeMove";
  place_.set_idle_at(now() + (has_moved_ ? idle_during_play : idle_before_play));
  if (frame.verb == "cancel") {
    calls_.erase(frame.id);
    return;
  }
  if (calls_.contains(frame.id)) throw Error(Error::BadData, "that ID is of a call under way");
  try {
    start(frame);
  } catch (const Error& error) {
    // The words of any other error may quote the request, and so a token.
    if (error.kind() == Error::OverLimit || error.kind() == Error::Denied) {
      log_info("a call from the page at {} was refused: {}", client_.address, error.what());
    }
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
  if (call.kind == CallKind::Costly && !(costly_call_rate_.take() && rates_.costly_calls.take())) {
    throw Error(Error::OverLimit, "too many games, hints and reviews: wait a moment");
  }
  calls_[frame.id] = proxy_.start(call, client_, [this, id = frame.id](const Reply& reply) {
    send_(id, reply);
    if (reply.kind == Reply::End) calls_.erase(id);
  });
}

}  // namespace arbiter::web
