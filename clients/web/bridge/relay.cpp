#include "web/bridge/relay.hpp"

#include <stop_token>
#include <utility>
#include <vector>

namespace arbiter::web {

using Message = Connection::Message;

// One gRPC call and those who read it.
class Relay::Feed : public std::enable_shared_from_this<Feed> {
 public:
  Feed(CallKind kind, Loop& loop) : kind_(kind), loop_(loop) {}
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() { stop_.request_stop(); }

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
    if (!resting_) publish_and_rest();
  }

  void end(const std::optional<Error>& failure) {
    publish();
    end_ = {Reply::End, std::make_shared<const std::string>(end_text(failure))};
    tell_readers(end_);
    stale_ = failure || kind_ != CallKind::Shared;
    if (!stale_) loop_.after(shelf_life, [self = shared_from_this()] { self->stale_ = true; });
  }

 private:
  struct Reader {
    std::shared_ptr<Feed> feed;
    OnReply on_reply;
  };

  // Programs can move thousands of times a second, which no spectator could follow.
  static constexpr std::chrono::milliseconds rest{200};
  // For so long, the last answer of a shared call also serves those who ask after its end.
  static constexpr std::chrono::milliseconds shelf_life{1000};

  void publish_and_rest() {
    resting_ = publish() && kind_ == CallKind::Shared;
    if (!resting_) return;
    loop_.after(rest, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->publish_and_rest();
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
  Loop& loop_;
  std::stop_source stop_;
  std::vector<std::weak_ptr<Reader>> readers_;
  std::shared_ptr<const Message> unsent_;
  Reply latest_;
  Reply end_;
  bool resting_ = false;
  bool stale_ = false;
};

Relay::Relay(const Connection& referee, std::shared_ptr<Loop> loop)
    : referee_(referee.as_visitor()), loop_(std::move(loop)) {}

Relay::Subscription Relay::start(const PageCall& call, OnReply on_reply) {
  const auto feed = call.kind == CallKind::Shared ? shared_feed(call) : open_feed(call);
  return feed->subscribe(std::move(on_reply));
}

std::shared_ptr<Relay::Feed> Relay::shared_feed(const PageCall& call) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  auto& known = shared_[call.request->GetTypeName() + " " + call.request->SerializeAsString()];
  auto feed = known.lock();
  if (!feed || feed->is_stale()) known = feed = open_feed(call);
  return feed;
}

std::shared_ptr<Relay::Feed> Relay::open_feed(const PageCall& call) {
  auto feed = std::make_shared<Feed>(call.kind, *loop_);
  const auto on_response = [loop = loop_, weak = std::weak_ptr(feed)](const Message& response) {
    const std::shared_ptr<Message> copy(response.New());
    copy->CopyFrom(response);
    loop->post([weak, copy] {
      if (const auto self = weak.lock()) self->receive(copy);
    });
  };
  const auto on_end = [loop = loop_,
                       weak = std::weak_ptr(feed)](const std::optional<Error>& failure) {
    loop->post([weak, failure] {
      if (const auto self = weak.lock()) self->end(failure);
    });
  };
  referee_.start_any(*call.request, on_response, on_end, feed->stop_token());
  return feed;
}

}  // namespace arbiter::web
