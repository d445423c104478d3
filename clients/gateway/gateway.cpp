#include "gateway/gateway.hpp"

#include <map>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "gateway/client_connection.hpp"
#include "gateway/context.hpp"

namespace arbiter::gateway {

using namespace std::chrono_literals;

// Accepts connections. It also polls the referee, because a client that has no game yet would not
// otherwise learn that the referee has gone.
class Gateway::Listener {
 public:
  Listener(Settings settings, const Connection& referee)
      : context_(std::move(settings), referee),
        timer_(context_.loop.make_timer([this] { tick(); })),
        endpoint_(context_.loop.listen(context_.settings.listen, [this](auto socket, auto address) {
          admit(std::move(socket), address);
        })) {
    const AllowList loopback = AllowList::loopback();
    if (context_.settings.allow_remote.empty() && loopback.covers(endpoint_.host, endpoint_.port)) {
      context_.allowed = loopback;
    }
    thread_ = std::jthread([this] { context_.loop.run(); });
  }

  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() {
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
    if (connections_.size() >= limits.connections ||
        (known != per_address_.end() && known->second >= limits.connections_per_address)) {
      return reject(std::move(socket));
    }
    const auto connection =
        std::make_shared<ClientConnection>(context_, std::move(socket), address);
    const auto place = connections_.insert(connection).first;
    ++per_address_[address];
    connection->start([this, place, address] {
      connections_.erase(place);
      if (--per_address_[address] == 0) per_address_.erase(address);
    });
    timer_->wake_by(course::Clock::now() + 1s);
  }

  static void reject(const std::shared_ptr<Socket>& socket) {
    socket->write(comment_line("There are too many connections. Please try again later."),
                  [socket](bool /*sent*/) { socket->end_output(); });
  }

  void dismiss_all(std::string_view reason) {
    for (const auto& connection : std::vector(connections_.begin(), connections_.end())) {
      connection->dismiss(reason);
    }
  }

  void tick() {
    const Instant now = course::Clock::now();
    if (stop_by_ != never) {
      if (now >= stop_by_ || (connections_.empty() && context_.referee.is_idle()))
        context_.loop.stop();
      return timer_->wake_by(now + 10ms);
    }
    if (connections_.empty()) return;
    if (ping_deadline_ == never) ping_referee(now);
    if (now >= ping_deadline_) dismiss_all(referee_gone);
    timer_->wake_by(now + 1s);
  }

  void ping_referee(Instant now) {
    ping_deadline_ = now + 30s;
    context_.referee.call<v1::ListGameTypesResponse>(
        v1::ListGameTypesRequest(), [this](const auto& /*response*/, const auto& error) {
          ping_deadline_ = never;
          if (error && error->kind() == Error::Unavailable) dismiss_all(referee_gone);
        });
  }

  Context context_;
  std::unique_ptr<Timer> timer_;
  Endpoint endpoint_;
  std::set<std::shared_ptr<ClientConnection>> connections_;
  std::map<std::string, std::size_t> per_address_;
  Instant ping_deadline_ = never;
  Instant stop_by_ = never;
  std::jthread thread_;
};

Gateway::Gateway(Settings settings, const Connection& referee)
    : listener_(std::make_unique<Listener>(std::move(settings), referee)) {}

Gateway::~Gateway() = default;

Endpoint Gateway::endpoint() const { return listener_->endpoint(); }

}  // namespace arbiter::gateway
