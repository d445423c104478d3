#include "web/bridge/visitor.hpp"

#include <string>
#include <utility>

namespace arbiter::web {

Visitor::Visitor(Relay& relay, Quota& quota, Send send)
    : relay_(relay), quota_(quota), send_(std::move(send)) {}

void Visitor::receive(std::string_view text) {
  const Frame frame = parse_frame(text);
  if (frame.verb == "cancel") {
    calls_.erase(frame.id);
    return;
  }
  if (calls_.contains(frame.id)) throw Error(Error::BadData, "that ID is of a call under way");
  try {
    start(frame);
  } catch (const Error& error) {
    send_(frame.id, {Reply::End, std::make_shared<const std::string>(end_text(error))});
  }
}

void Visitor::start(const Frame& frame) {
  if (!calls_allowed_.take()) throw Error(Error::OverLimit, "too many calls: wait a moment");
  if (calls_.size() >= most_calls) {
    throw Error(Error::OverLimit,
                "a socket may have " + std::to_string(most_calls) + " calls under way");
  }
  const PageCall call = parse_call(frame.verb, frame.body);
  if (call.kind == CallKind::Costly && !quota_.costly_calls.take()) {
    throw Error(Error::OverLimit, "too many games, hints and reviews: wait a moment");
  }
  calls_[frame.id] = relay_.start(call, [this, id = frame.id](const Reply& reply) {
    send_(id, reply);
    if (reply.kind == Reply::End) calls_.erase(id);
  });
}

}  // namespace arbiter::web
