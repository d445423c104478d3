// With http_io.hpp and web_socket.hpp, the only code that knows Asio and Beast.
#include "web/bridge/bridge.hpp"

#include <limits>
#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"
#include "web/bridge/http_io.hpp"
#include "web/bridge/site.hpp"
#include "web/bridge/web_socket.hpp"

namespace arbiter::web {
namespace {

using asio::ip::tcp;
using TlsStream = asio::ssl::stream<beast::tcp_stream>;

constexpr std::int64_t max_connections_per_address = 2048;
// A browser keeps connections open for requests that it may never make, and opens them again.
constexpr Duration time_for_a_request = std::chrono::milliseconds(500);
constexpr std::uint32_t max_header_bytes = 32 * 1024;
// Small, so that what a slow reader has not read waits in the outbox, where it can be dropped.
constexpr int send_buffer_bytes = 64 * 1024;
constexpr std::int64_t max_transfer_kb = std::int64_t{1024} * 1024;
constexpr std::int64_t max_transfer_kb_per_account = max_transfer_kb / 8;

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

// A connection's place among all connections, and the way to close it when that is needed for
// another.
struct Place {
  Quota::Handle hold;
  std::function<void()> close;
};

Quota::OnDrop closer_of(const std::shared_ptr<Place>& place) {
  return [weak = std::weak_ptr(place)] {
    if (const auto dropped = weak.lock()) dropped->close();
  };
}

Response parse_failure(beast::error_code error) {
  if (error == http::error::header_limit) return Response{431, "The request is too long.\n"};
  return Response{400, "That is not an HTTP request.\n"};
}

Response too_long(std::size_t max_body) {
  if (max_body == 0) return {413, "This request may have no body.\n"};
  return {413, "That is too large: the limit is " + std::to_string(max_body / 1024) + " KB.\n"};
}

Response no_answer() { return {504, "The referee did not answer.\n"}; }

std::optional<asio::ssl::context> tls_context(const BridgeSettings& settings) {
  if (settings.tls_certificate.empty()) return std::nullopt;
  asio::ssl::context context(asio::ssl::context::tls_server);
  context.set_options(asio::ssl::context::no_tlsv1 | asio::ssl::context::no_tlsv1_1);
  context.use_certificate_chain(asio::buffer(settings.tls_certificate));
  context.use_private_key(asio::buffer(settings.tls_key), asio::ssl::context::pem);
  return context;
}

tcp::acceptor listen_on(asio::io_context& context, const Endpoint& endpoint) {
  try {
    tcp::resolver resolver(context);
    return {context,
            resolver.resolve(endpoint.host, std::to_string(endpoint.port)).begin()->endpoint()};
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
        user_header_(settings.proxy_user_header),
        tls_(tls_context(settings)),
        connections_({.name = "http_connections",
                      .what = "HTTP connections",
                      .total = settings.max_connections,
                      .per_address = max_connections_per_address}),
        site_(referee, std::move(settings), loop_),
        proxy_(site_.sessions(), loop_),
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
    place->hold = nullptr;
    const auto refusal = catch_error([&] {
      place->hold = connections_.take(Caller::at(client.address, client.id), closer_of(place));
    });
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
    place->hold->set_idle_at(now() + time_for_a_request);
    beast::flat_buffer buffer;
    // One port serves both, so a health check, or a proxy on this machine, needs no certificate.
    connection.expires_after(client_timeout);
    bool is_tls = false;
    if (tls_) is_tls = co_await beast::async_detect_ssl(connection, buffer, use_awaitable);
    if (!is_tls) {
      co_await serve_requests(connection, buffer, peer, place);
      co_return;
    }
    TlsStream secure(std::move(connection), *tls_);
    place->close = [&secure] { secure.next_layer().close(); };
    const std::size_t greeting =
        co_await secure.async_handshake(TlsStream::server, buffer.data(), use_awaitable);
    buffer.consume(greeting);
    co_await serve_requests(secure, buffer, peer, place);
  }

  template <typename Stream>
  awaitable<void> serve_requests(Stream& stream, beast::flat_buffer& buffer, const Client& peer,
                                 const std::shared_ptr<Place>& place) {
    for (bool keep_alive = true; keep_alive;) {
      HttpParser parser;
      parser.header_limit(max_header_bytes);
      parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // until the route is known
      beast::get_lowest_layer(stream).expires_after(client_timeout);
      place->hold->set_idle_at(now() + time_for_a_request);
      beast::error_code error;
      co_await http::async_read_header(stream, buffer, parser,
                                       asio::redirect_error(use_awaitable, error));
      if (error && !parser.got_some()) break;
      place->hold->set_idle_at(now() + idle_before_play);

      Request request = request_of(parser.get(), user_header_);
      request.peer = peer.address;
      request.over_tls = std::is_same_v<Stream, TlsStream>;
      request.client = {site_.sender(peer.address, all_lines(parser.get(), "X-Forwarded-For", ",")),
                        peer.id, site_.sessions().identify(request)};
      const auto rates = rates_.of(Caller::at(request.client.address, "").address);
      std::optional<Response> response =
          error ? parse_failure(error) : early_answer(request, *rates);
      if (!response && request.target == socket_path && websocket::is_upgrade(parser.get())) {
        // A proxy carries one visitor on a WebSocket, so from now on it is theirs.
        if (request.client.address != peer.address && !take_place(place, request.client)) break;
        const auto socket = std::make_shared<WebSocket<Stream>>(std::move(stream));
        place->close = [socket] { socket->close(); };
        SocketSession session(proxy_, *rates, request.client, *place->hold,
                              [socket](CallId id, const Reply& reply) { socket->send(id, reply); });
        co_await socket->serve(parser.get(), session);
        break;
      }

      Quota::Handle memory;
      keep_alive = !response && parser.keep_alive();
      if (!response) response = co_await answer(stream, buffer, parser, request, place, memory);
      if (response->status / 100 == 4 && response->status != 404) {
        log_info("an HTTP request from {} was refused with status {}", request.client.address,
                 response->status);
      }
      const bool has_unread_body = !error && !parser.is_done();
      keep_alive &= !has_unread_body;
      co_await respond(stream, std::move(*response), request.method == "HEAD", keep_alive);
      if (has_unread_body) co_await discard_input(stream);
    }
  }

  // Reads the body, if the request is admitted. An upload or a download is charged to `memory`.
  template <typename Stream>
  awaitable<Response> answer(Stream& stream, beast::flat_buffer& buffer, HttpParser& parser,
                             Request& request, const std::shared_ptr<Place>& place,
                             Quota::Handle& memory) {
    const std::function<void(ArenaRoutes::Admit)> admit =
        std::bind_front(&Site::admit, &site_, std::cref(request));
    auto admission = co_await await_result<Admission>(admit);
    if (!admission) co_return no_answer();
    if (admission->refusal) co_return std::move(*admission->refusal);

    const std::function<void(std::size_t)> charge = [&](std::size_t body_bytes) {
      if (admission->account.empty()) return;
      const auto kb = static_cast<std::int64_t>((admission->reserve + body_bytes) / 1024);
      if (!memory) memory = transfers_.take({admission->account}, closer_of(place));
      memory->resize(kb + 1);
      place->hold->set_idle_at(now() + idle_during_play);
    };
    try {
      charge(0);
      const bool fits = co_await read_body(stream, buffer, parser, admission->max_body, charge);
      if (!fits) co_return too_long(admission->max_body);
    } catch (const Error&) {
      co_return Response{429, "Too many uploads and downloads are under way. Try again.\n"};
    }
    request.body = std::move(parser.get().body());
    const std::function<void(Respond)> ask =
        std::bind_front(&Site::answer, &site_, std::cref(request));
    auto response = co_await await_result<Response>(ask);
    co_return std::move(response).value_or(no_answer());
  }

  std::optional<Response> early_answer(const Request& request, Rates& rates) const {
    if (auto page = site_.status_page(request)) return page;
    if (rates.requests.take()) return site_.refusal(request);
    return Response{429, "Too many requests. Wait a moment.\n"};
  }

  Endpoint endpoint_;
  std::string user_header_;
  std::optional<asio::ssl::context> tls_;
  Quota connections_;
  // Its callers are accounts, and not addresses.
  Quota transfers_{{.name = "http_transfer_kb",
                    .what = "KB of uploads and downloads",
                    .total = max_transfer_kb,
                    .per_address = max_transfer_kb_per_account}};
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
