// The only file that knows Asio and Beast.
#include "web/bridge/bridge.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"
#include "web/bridge/outbox.hpp"
#include "web/bridge/site.hpp"
#include "web/bridge/socket_session.hpp"

namespace arbiter::web {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using HttpRequest = http::request<http::empty_body>;

constexpr std::chrono::seconds client_timeout{30};
constexpr std::int64_t max_connections_per_address = 2048;
// A browser keeps connections open for requests that it may never make, and opens them again.
constexpr Duration time_for_a_request = std::chrono::milliseconds(500);
constexpr std::uint32_t max_header_bytes = 32 * 1024;
constexpr std::size_t max_frame_bytes = std::size_t{32} * 1024;
// Small, so that what a slow reader has not read waits in the outbox, where it can be dropped.
constexpr int send_buffer_bytes = 64 * 1024;

class AsioLoop final : public EventLoop {
 public:
  void attach(asio::io_context* context) {
    const std::scoped_lock lock(mutex_);
    context_ = context;
  }

  void post(std::function<void()> work) override {
    const std::scoped_lock lock(mutex_);
    if (context_ != nullptr) asio::post(*context_, std::move(work));
  }

  void after(std::chrono::milliseconds delay, std::function<void()> work) override {
    const auto timer = std::make_shared<asio::steady_timer>(*context_, delay);
    timer->async_wait([timer, work = std::move(work)](beast::error_code) { work(); });
  }

 private:
  std::mutex mutex_;
  asio::io_context* context_ = nullptr;
};

// The writing half of a WebSocket.
class Socket : public std::enable_shared_from_this<Socket> {
 public:
  explicit Socket(beast::tcp_stream connection) : stream_(std::move(connection)) {
    stream_.next_layer().expires_never();
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = client_timeout,
                                                       .idle_timeout = client_timeout,
                                                       .keep_alive_pings = true});
    stream_.read_message_max(max_frame_bytes);
    stream_.auto_fragment(false);
  }

  websocket::stream<beast::tcp_stream, false>& stream() { return stream_; }

  void send(CallId id, const Reply& reply) {
    outbox_.push(id, reply);
    if (outbox_.overflows()) return stream_.next_layer().close();
    if (std::exchange(writing_, true)) return;
    asio::co_spawn(stream_.get_executor(), write_all(shared_from_this()), asio::detached);
  }

 private:
  static awaitable<void> write_all(std::shared_ptr<Socket> self) {
    while (const auto frame = self->outbox_.pop()) {
      co_await self->stream_.async_write(asio::buffer(*frame), use_awaitable);
    }
    self->writing_ = false;
  }

  websocket::stream<beast::tcp_stream, false> stream_;
  Outbox outbox_;
  bool writing_ = false;
};

// A connection's place among all connections, and the way to close it when that is needed for
// another.
struct Place {
  Quota::Handle hold;
  std::function<void()> close;
};

awaitable<void> serve_socket(beast::tcp_stream connection, HttpRequest upgrade, RefereeProxy& proxy,
                             std::shared_ptr<Rates> rates, Client client,
                             std::shared_ptr<Place> place) {
  const auto socket = std::make_shared<Socket>(std::move(connection));
  place->close = [socket] { socket->stream().next_layer().close(); };
  co_await socket->stream().async_accept(upgrade, use_awaitable);
  SocketSession session(proxy, *rates, std::move(client), *place->hold,
                        [socket](CallId id, const Reply& reply) { socket->send(id, reply); });
  websocket::close_reason reason(websocket::close_code::policy_error);
  try {
    for (beast::flat_buffer frame;; frame.clear()) {
      co_await socket->stream().async_read(frame, use_awaitable);
      session.receive(beast::buffers_to_string(frame.data()));
    }
  } catch (const Error& error) {
    reason.reason = error.what();
  }
  co_await socket->stream().async_close(reason, use_awaitable);
}

Request request_of(const HttpRequest& message) {
  Request request{std::string(message.method_string()), std::string(message.target()),
                  std::string(message[http::field::host])};
  if (message.count(http::field::origin) > 0) {
    request.origin = std::string(message[http::field::origin]);
  }
  request.authorization = std::string(message[http::field::authorization]);
  return request;
}

// A proxy may add a line of its own instead of adding to the one that is there.
std::string forwarded_for(const HttpRequest& message) {
  std::string hops;
  for (auto [line, end] = message.equal_range("X-Forwarded-For"); line != end; ++line) {
    hops += "," + std::string(line->value());
  }
  return hops;
}

Response parse_failure(beast::error_code error) {
  if (error == http::error::header_limit) return Response{431, "The request is too long.\n"};
  if (error == http::error::body_limit) return Response{413, "A request may have no body.\n"};
  return Response{400, "That is not an HTTP request.\n"};
}

awaitable<Response> await_answer(const Site& site, Request request) {
  struct Pending {
    explicit Pending(const asio::any_io_executor& executor) : deadline(executor, client_timeout) {}
    asio::steady_timer deadline;
    std::optional<Response> response;
  };
  const auto executor = co_await asio::this_coro::executor;
  const auto pending = std::make_shared<Pending>(executor);
  site.answer(request, [weak = std::weak_ptr(pending)](Response response) {
    const auto waiting = weak.lock();
    if (!waiting) return;
    waiting->response = std::move(response);
    waiting->deadline.cancel();
  });
  beast::error_code cancelled;
  if (!pending->response) {
    co_await pending->deadline.async_wait(asio::redirect_error(use_awaitable, cancelled));
  }
  co_return std::move(pending->response).value_or(Response{504, "The referee did not answer.\n"});
}

awaitable<void> respond(beast::tcp_stream& connection, Response response, bool head_only,
                        bool keep_alive) {
  http::response<http::string_body> message;
  message.result(response.status);
  message.set(http::field::content_type, response.type);
  for (const auto& [name, value] : safety_headers) message.set(name, value);
  for (const auto& [name, value] : response.headers) message.set(name, value);
  message.keep_alive(keep_alive);
  message.content_length(response.body.size());
  if (!head_only) message.body() = std::move(response.body);
  connection.expires_after(client_timeout);
  co_await http::async_write(connection, message, use_awaitable);
}

tcp::acceptor listen_on(asio::io_context& context, const Endpoint& endpoint) {
  try {
    tcp::resolver resolver(context);
    return {context, resolver.resolve(endpoint.host, std::to_string(endpoint.port))->endpoint()};
  } catch (const boost::system::system_error& error) {
    throw Error(Error::Failed,
                "cannot listen for HTTP on " + to_string(endpoint) + ": " + error.code().message());
  }
}

}  // namespace

class Bridge::Listener {
 public:
  Listener(const Connection& referee, BridgeSettings settings)
      : endpoint_(settings.listen),
        connections_({.name = "http_connections",
                      .what = "HTTP connections",
                      .total = settings.max_connections,
                      .per_address = max_connections_per_address}),
        site_(referee, std::move(settings), loop_),
        proxy_(referee, loop_),
        acceptor_(listen_on(context_, endpoint_)) {
    endpoint_.port = acceptor_.local_endpoint().port();
    loop_->attach(&context_);
    asio::co_spawn(context_, accept_all(), asio::detached);
    thread_ = std::thread([this] { context_.run(); });
  }

  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() {
    context_.stop();
    thread_.join();
    loop_->attach(nullptr);
  }

  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

 private:
  awaitable<void> accept_all() {
    while (true) {
      beast::error_code error;
      tcp::socket socket(context_);
      tcp::endpoint peer;
      co_await acceptor_.async_accept(socket, peer, asio::redirect_error(use_awaitable, error));
      if (error) {  // such as having no descriptor left, so try again soon
        log_warning("cannot accept an HTTP connection: {}", error.message());
        asio::steady_timer pause(context_, std::chrono::milliseconds(100));
        co_await pause.async_wait(use_awaitable);
      } else {
        const Client client{canonical_address(peer.address().to_string()),
                            "http " + std::to_string(++accepted_)};
        asio::co_spawn(context_, serve(std::move(socket), client), asio::detached);
      }
    }
  }

  // Returns false if there is no room.
  bool take_place(const std::shared_ptr<Place>& place, const Client& client) {
    const auto make_room = [weak = std::weak_ptr(place)] {
      if (const auto dropped = weak.lock()) dropped->close();
    };
    place->hold = nullptr;
    const auto refusal = catch_error(
        [&] { place->hold = connections_.take(Caller::at(client.address, client.id), make_room); });
    if (refusal)
      log_info("an HTTP connection from {} was refused: {}", client.address, refusal->what());
    return !refusal;
  }

  // A broken connection ends this with an exception, which concerns nobody else.
  awaitable<void> serve(tcp::socket socket, Client peer) {
    socket.set_option(tcp::no_delay(true));
    socket.set_option(tcp::socket::send_buffer_size(send_buffer_bytes));
    beast::tcp_stream connection(std::move(socket));
    const auto place = std::make_shared<Place>();
    place->close = [&connection] { connection.close(); };
    if (!take_place(place, peer)) co_return;
    note_connection("HTTP", peer.address);
    beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
      http::request_parser<http::empty_body> parser;
      parser.header_limit(max_header_bytes);
      parser.body_limit(0);
      connection.expires_after(client_timeout);
      place->hold->set_idle_at(now() + time_for_a_request);
      beast::error_code error;
      co_await http::async_read(connection, buffer, parser,
                                asio::redirect_error(use_awaitable, error));
      if (error && !parser.got_some()) break;
      place->hold->set_idle_at(now() + idle_before_play);

      Request request = request_of(parser.get());
      request.client = {site_.sender(peer.address, forwarded_for(parser.get())), peer.id};
      const auto rates = rates_.of(Caller::at(request.client.address, "").address);
      std::optional<Response> response =
          error ? parse_failure(error) : early_answer(request, *rates);
      if (!response && request.target == socket_path && websocket::is_upgrade(parser.get())) {
        // A proxy carries one visitor on a WebSocket, so from now on it is theirs.
        if (request.client.address != peer.address && !take_place(place, request.client)) break;
        co_await serve_socket(std::move(connection), parser.release(), proxy_, rates,
                              request.client, place);
        break;
      }
      if (response && response->status / 100 == 4) {
        log_info("an HTTP request from {} was refused with status {}", request.client.address,
                 response->status);
      }
      keep_alive = !response && parser.keep_alive();
      if (!response) response = co_await await_answer(site_, request);
      co_await respond(connection, std::move(*response), request.method == "HEAD", keep_alive);
    }
  }

  std::optional<Response> early_answer(const Request& request, Rates& rates) const {
    if (auto page = site_.status_page(request)) return page;
    if (rates.requests.take()) return site_.refusal(request);
    return Response{429, "Too many requests. Wait a moment.\n"};
  }

  Endpoint endpoint_;
  Quota connections_;
  std::uint64_t accepted_ = 0;
  std::shared_ptr<AsioLoop> loop_ = std::make_shared<AsioLoop>();
  Site site_;
  RefereeProxy proxy_;
  RatesByAddress rates_;
  asio::io_context context_{1};  // holds the connections, which use all of the above
  tcp::acceptor acceptor_;
  std::thread thread_;
};

Bridge::Bridge(const Connection& referee, BridgeSettings settings)
    : listener_(std::make_unique<Listener>(referee, std::move(settings))) {}

Bridge::~Bridge() = default;

const Endpoint& Bridge::endpoint() const { return listener_->endpoint(); }

}  // namespace arbiter::web
