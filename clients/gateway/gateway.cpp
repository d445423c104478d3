#include "gateway/gateway.hpp"

#include <map>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "gateway/context.hpp"
#include "gateway/visitor.hpp"

namespace arbiter::gateway {

using namespace std::chrono_literals;

// Admits clients, and keeps an eye on the referee for those who have no game to notice it by.
class Gateway::Hall {
 public:
  Hall(Settings settings, const Connection& referee)
      : context_(std::move(settings), referee),
        alarm_(context_.loop.make_alarm([this] { tick(); })),
        endpoint_(context_.loop.listen(context_.settings.listen, [this](auto socket, auto address) {
          admit(std::move(socket), address);
        })) {
    const AllowList loopback = AllowList::loopback();
    if (context_.settings.allow_remote.empty() && loopback.covers(endpoint_.host, endpoint_.port)) {
      context_.allowed = loopback;
    }
    thread_ = std::jthread([this] { context_.loop.run(); });
  }

  Hall(const Hall&) = delete;
  Hall& operator=(const Hall&) = delete;

  ~Hall() {
    context_.loop.post([this] {
      context_.loop.stop_listening();
      dismiss_all("The server is shutting down. Goodbye.");
      stop_by_ = course::Clock::now() + 1s;
      tick();
    });
  }

  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

 private:
  void admit(std::unique_ptr<Socket> socket, const std::string& address) {
    const Limits& limits = context_.settings.limits;
    const auto known = per_address_.find(address);
    if (visitors_.size() >= limits.connections ||
        (known != per_address_.end() && known->second >= limits.connections_per_address)) {
      return turn_away(std::move(socket));
    }
    const auto visitor = std::make_shared<Visitor>(context_, std::move(socket));
    const auto place = visitors_.insert(visitor).first;
    ++per_address_[address];
    visitor->start([this, place, address] {
      visitors_.erase(place);
      if (--per_address_[address] == 0) per_address_.erase(address);
    });
    alarm_->wake_by(course::Clock::now() + 1s);
  }

  static void turn_away(const std::shared_ptr<Socket>& socket) {
    socket->write(comment_line("There are too many connections. Please try again later."),
                  [socket](bool /*sent*/) { socket->end_output(); });
  }

  void dismiss_all(std::string_view reason) {
    for (const auto& visitor : std::vector(visitors_.begin(), visitors_.end())) {
      visitor->dismiss(reason);
    }
  }

  void tick() {
    const Instant now = course::Clock::now();
    if (stop_by_ != never) {
      if (now >= stop_by_ || (visitors_.empty() && context_.caller.is_idle())) context_.loop.stop();
      return alarm_->wake_by(now + 10ms);
    }
    if (visitors_.empty()) return;
    if (referee_due_ == never) call_referee(now);
    if (now >= referee_due_) dismiss_all(referee_gone);
    alarm_->wake_by(now + 1s);
  }

  void call_referee(Instant now) {
    referee_due_ = now + 30s;
    context_.caller.call<v1::ListGameTypesResponse>(
        v1::ListGameTypesRequest(), [this](const auto& /*response*/, const auto& error) {
          referee_due_ = never;
          if (error && error->kind() == Error::Unavailable) dismiss_all(referee_gone);
        });
  }

  Context context_;
  std::unique_ptr<Alarm> alarm_;
  Endpoint endpoint_;
  std::set<std::shared_ptr<Visitor>> visitors_;
  std::map<std::string, std::size_t> per_address_;
  Instant referee_due_ = never;  // when its answer is overdue
  Instant stop_by_ = never;
  std::jthread thread_;
};

Gateway::Gateway(Settings settings, const Connection& referee)
    : hall_(std::make_unique<Hall>(std::move(settings), referee)) {}

Gateway::~Gateway() = default;

Endpoint Gateway::endpoint() const { return hall_->endpoint(); }

}  // namespace arbiter::gateway
