#include "gateway/gateway.hpp"

#include <map>
#include <thread>
#include <utility>

#include "errors/catch_error.hpp"
#include "gateway/client_connection.hpp"
#include "gateway/context.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"

namespace arbiter::gateway {

using namespace std::chrono_literals;

// Accepts connections. It also polls the referee, because a client that has no game yet would not
// otherwise learn that the referee has gone.
class Gateway::Listener {
 public:
  Listener(Settings settings, const Connection& referee)
      : context_(std::move(settings), referee),
        timer_(context_.loop.make_timer([this] { tick(); })),
        endpoint_(context_.loop.listen(
            context_.settings.listen,
            [this](auto socket, const auto& address) { admit(std::move(socket), address); })) {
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
    const std::string id = "telnet " + std::to_string(++accepted_);
    const auto make_room = [this, id] {
      const auto connection = connections_.at(id);
      connection->make_room();
    };
    Quota::Handle place;
    if (const auto refusal =
            catch_error([&] { place = quota_.take(Caller::at(address, id), make_room); })) {
      log_info("a telnet connection from {} was refused: {}", address, refusal->what());
      return reject(std::move(socket));
    }
    note_connection("telnet", address);
    const auto connection =
        std::make_shared<ClientConnection>(context_, std::move(socket), address);
    connections_.emplace(id, connection);
    connection->start(id, std::move(place), [this, id] { connections_.erase(id); });
    timer_->wake_by(course::Clock::now() + 1s);
  }

  static void reject(const std::shared_ptr<Socket>& socket) {
    socket->write(comment_line("There are too many connections. Please try again later."),
                  [socket](bool /*sent*/) { socket->end_output(); });
  }

  void dismiss_all(std::string_view reason) {
    const auto all = connections_;
    for (const auto& [id, connection] : all) connection->dismiss(reason);
  }

  void tick() {
    const Instant now = course::Clock::now();
    if (stop_by_ != never) {
      if (now >= stop_by_ || (connections_.empty() && context_.calls.is_idle()))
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
  std::map<std::string, std::shared_ptr<ClientConnection>> connections_;
  std::uint64_t accepted_ = 0;
  Quota quota_{
      {.name = "telnet_connections",
       .what = "telnet connections",
       .total = static_cast<std::int64_t>(context_.settings.limits.connections),
       .per_address = static_cast<std::int64_t>(context_.settings.limits.connections_per_address)}};
  Instant ping_deadline_ = never;
  Instant stop_by_ = never;
  std::jthread thread_;
};

Gateway::Gateway(Settings settings, const Connection& referee)
    : listener_(std::make_unique<Listener>(std::move(settings), referee)) {}

Gateway::~Gateway() = default;

Endpoint Gateway::endpoint() const { return listener_->endpoint(); }

}  // namespace arbiter::gateway
