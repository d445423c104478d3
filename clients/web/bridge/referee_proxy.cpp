#include "web/bridge/referee_proxy.hpp"

#include <stop_token>
#include <utility>
#include <vector>

namespace arbiter::web {

using Message = Connection::Message;

// One gRPC call and those who read it.
class RefereeProxy::UpstreamCall : public std::enable_shared_from_this<UpstreamCall> {
 public:
  UpstreamCall(CallKind kind, EventLoop& loop) : kind_(kind), loop_(loop) {}
  UpstreamCall(const UpstreamCall&) = delete;
  UpstreamCall& operator=(const UpstreamCall&) = delete;
  ~UpstreamCall() { stop_.request_stop(); }

  [[nodiscard]] std::stop_token stop_token() const { return stop_.get_token(); }
  [[nodiscard]] bool is_stale() const { return stale_; }

  Subscription subscribe(OnReply on_reply) {
    auto reader = std::make_shared<Reader>(Reader{shared_from_this(), std::move(on_reply)});
    std::erase_if(readers_, [](const auto& other) { return other.expired(); });
    readers_.push_back(reader);
    if (latest_.text) reader->on_reply(latest_);
    if (end_.text) {
      loop_.post([weak = std::weak_ptr(reader), end = end_] {
        if (const auto late = weak.lock()) late->on_reply(end);
      });
    }
    return reader;
  }

  void receive(std::shared_ptr<const Message> response) {
    unsent_ = std::move(response);
    if (!throttled_) publish_and_throttle();
  }

  void end(const std::optional<Error>& failure) {
    publish();
    end_ = {Reply::End, std::make_shared<const std::string>(end_text(failure))};
    tell_readers(end_);
    stale_ = failure || kind_ != CallKind::Shared;
    if (!stale_) loop_.after(cache_time, [self = shared_from_this()] { self->stale_ = true; });
  }

 private:
  struct Reader {
    std::shared_ptr<UpstreamCall> upstream;
    OnReply on_reply;
  };

  // Programs can move thousands of times a second, which no spectator could follow.
  static constexpr std::chrono::milliseconds min_update_gap{200};
  // For this long after a shared call has ended, its last answer serves those who ask the same.
  static constexpr std::chrono::milliseconds cache_time{1000};

  void publish_and_throttle() {
    throttled_ = publish() && kind_ == CallKind::Shared;
    if (!throttled_) return;
    loop_.after(min_update_gap, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->publish_and_throttle();
    });
  }

  bool publish() {
    const auto response = std::exchange(unsent_, nullptr);
    if (!response) return false;
    const bool whole_state = kind_ == CallKind::Shared || kind_ == CallKind::Seated;
    latest_ = {whole_state ? Reply::State : Reply::Response,
               std::make_shared<const std::string>(response_text(*response))};
    tell_readers(latest_);
    return true;
  }

  void tell_readers(const Reply& reply) const {
    for (const auto& weak : readers_)
      if (const auto reader = weak.lock()) reader->on_reply(reply);
  }

  CallKind kind_;
  EventLoop& loop_;
  std::stop_source stop_;
  std::vector<std::weak_ptr<Reader>> readers_;
  std::shared_ptr<const Message> unsent_;
  Reply latest_;
  Reply end_;
  bool throttled_ = false;
  bool stale_ = false;
};

RefereeProxy::RefereeProxy(const Sessions& sessions, std::shared_ptr<EventLoop> loop)
    : sessions_(sessions), loop_(std::move(loop)) {}

RefereeProxy::Subscription RefereeProxy::start(const PageCall& call, const Client& client,
                                               OnReply on_reply) {
  const auto upstream =
      call.kind == CallKind::Shared ? shared_upstream(call, client) : start_upstream(call, client);
  return upstream->subscribe(std::move(on_reply));
}

std::shared_ptr<RefereeProxy::UpstreamCall> RefereeProxy::shared_upstream(const PageCall& call,
                                                                          const Client& client) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  auto& known =
      shared_[std::string(call.request->GetTypeName()) + " " + call.request->SerializeAsString()];
  auto upstream = known.lock();
  if (!upstream || upstream->is_stale()) known = upstream = start_upstream(call, client);
  return upstream;
}

std::shared_ptr<RefereeProxy::UpstreamCall> RefereeProxy::start_upstream(const PageCall& call,
                                                                         const Client& client) {
  auto upstream = std::make_shared<UpstreamCall>(call.kind, *loop_);
  const auto on_response = [loop = loop_, weak = std::weak_ptr(upstream)](const Message& response) {
    const std::shared_ptr<Message> copy(response.New());
    copy->CopyFrom(response);
    loop->post([weak, copy] {
      if (const auto self = weak.lock()) self->receive(copy);
    });
  };
  const auto on_end = [loop = loop_,
                       weak = std::weak_ptr(upstream)](const std::optional<Error>& failure) {
    loop->post([weak, failure] {
      if (const auto self = weak.lock()) self->end(failure);
    });
  };
  const Connection referee = call.audience == Audience::Caller ? sessions_.as_signed_in(client)
                                                               : sessions_.as_visitor(client);
  referee.start_any(*call.request, on_response, on_end, upstream->stop_token());
  return upstream;
}

}  // namespace arbiter::web
