// The page's WebSocket, over a plain connection or TLS.
#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/beast/websocket/ssl.hpp>

#include "web/bridge/http_io.hpp"
#include "web/bridge/outbox.hpp"
#include "web/bridge/socket_session.hpp"

namespace arbiter::web {

namespace websocket = beast::websocket;

template <typename Stream>
class WebSocket : public std::enable_shared_from_this<WebSocket<Stream>> {
 public:
  explicit WebSocket(Stream connection) : stream_(std::move(connection)) {
    constexpr std::size_t max_frame_bytes = std::size_t{32} * 1024;
    beast::get_lowest_layer(stream_).expires_never();
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = client_timeout,
                                                       .idle_timeout = client_timeout,
                                                       .keep_alive_pings = true});
    stream_.read_message_max(max_frame_bytes);
    stream_.auto_fragment(false);
  }

  // Hands each frame to `session`, until either side has had enough.
  awaitable<void> serve(const HttpRequest& upgrade, SocketSession& session) {
    co_await stream_.async_accept(upgrade, use_awaitable);
    websocket::close_reason reason(websocket::close_code::policy_error);
    try {
      for (beast::flat_buffer frame;; frame.clear()) {
        co_await stream_.async_read(frame, use_awaitable);
        session.receive(beast::buffers_to_string(frame.data()));
      }
    } catch (const Error& error) {
      reason.reason = error.what();
    }
    co_await stream_.async_close(reason, use_awaitable);
  }

  void send(CallId id, const Reply& reply) {
    outbox_.push(id, reply);
    if (outbox_.overflows()) return close();
    if (std::exchange(writing_, true)) return;
    asio::co_spawn(stream_.get_executor(), write_all(this->shared_from_this()), asio::detached);
  }

  void close() { beast::get_lowest_layer(stream_).close(); }

 private:
  static awaitable<void> write_all(std::shared_ptr<WebSocket> self) {
    while (const auto frame = self->outbox_.pop()) {
      co_await self->stream_.async_write(asio::buffer(*frame), use_awaitable);
    }
    self->writing_ = false;
  }

  websocket::stream<Stream, false> stream_;
  Outbox outbox_;
  bool writing_ = false;
};

}  // namespace arbiter::web
