// Reads requests and writes responses, over a plain connection or TLS. A broken connection ends
// any of these with an exception.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>

#include <arbiter/text.hpp>

#include "web/bridge/download.hpp"
#include "web/bridge/site.hpp"

namespace arbiter::web {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;
using HttpRequest = http::request<http::string_body>;
using HttpParser = http::request_parser<http::string_body>;

inline constexpr std::chrono::seconds client_timeout{30};
// Creating an arena builds its baselines, and an upload may come over a slow line.
inline constexpr std::chrono::minutes long_timeout{10};
inline constexpr std::size_t read_bytes = std::size_t{64} * 1024;

// A header may come as several lines, as when a proxy adds one of its own.
inline std::string all_lines(const HttpRequest& message, const std::string& name,
                             const char* separator) {
  std::string lines;
  for (auto [line, end] = message.equal_range(name); line != end; ++line) {
    lines += (lines.empty() ? "" : separator) + std::string(line->value());
  }
  return lines;
}

inline Request request_of(const HttpRequest& message, const std::string& user_header) {
  Request request{.method = std::string(message.method_string()),
                  .target = std::string(message.target()),
                  .host = std::string(message[http::field::host]),
                  .fetch_site = std::string(message["Sec-Fetch-Site"]),
                  .authorization = std::string(message[http::field::authorization]),
                  .cookies = all_lines(message, "Cookie", "; "),
                  .forwarded_proto = lower_case(std::string(message["X-Forwarded-Proto"]))};
  if (message.count(http::field::origin) > 0) {
    request.origin = std::string(message[http::field::origin]);
  }
  // With two lines, one may be the visitor's own.
  if (!user_header.empty() && message.count(user_header) == 1) {
    request.proxy_user = std::string(message[user_header]);
  }
  return request;
}

// Calls `start` with a handler, and waits for what that is given on the loop.
template <typename Result>
awaitable<std::optional<Result>> await_result(
    const std::function<void(std::function<void(Result)>)>& start) {
  struct Pending {
    explicit Pending(const asio::any_io_executor& executor) : deadline(executor, long_timeout) {}
    asio::steady_timer deadline;
    std::optional<Result> result;
  };
  const auto executor = co_await asio::this_coro::executor;
  const auto pending = std::make_shared<Pending>(executor);
  start([weak = std::weak_ptr(pending)](Result result) {
    const auto waiting = weak.lock();
    if (!waiting) return;
    waiting->result = std::move(result);
    waiting->deadline.cancel();
  });
  beast::error_code cancelled;
  if (!pending->result) {
    co_await pending->deadline.async_wait(asio::redirect_error(use_awaitable, cancelled));
  }
  co_return std::move(pending->result);
}

inline awaitable<Download::Piece> next_piece(Download& download) {
  const std::function<void(Download::OnPiece)> ask = std::bind_front(&Download::next, &download);
  auto piece = co_await await_result<Download::Piece>(ask);
  if (!piece) throw Error(Error::Unavailable, "the referee did not answer");
  co_return std::move(*piece);
}

// Reads the body, and tells `on_progress` how much of it has come. Returns false if it is too long.
template <typename Stream>
awaitable<bool> read_body(Stream& stream, beast::flat_buffer& buffer, HttpParser& parser,
                          std::size_t max_body,
                          const std::function<void(std::size_t)>& on_progress) {
  if (parser.content_length().value_or(0) > max_body) co_return false;
  parser.body_limit(max_body);
  parser.eager(true);
  const auto deadline = std::chrono::steady_clock::now() + long_timeout;
  while (!parser.is_done()) {
    buffer.reserve(std::min(max_body, read_bytes));
    beast::get_lowest_layer(stream).expires_at(
        std::min(deadline, std::chrono::steady_clock::now() + client_timeout));
    beast::error_code error;
    co_await http::async_read_some(stream, buffer, parser,
                                   asio::redirect_error(use_awaitable, error));
    if (error == http::error::body_limit) co_return false;
    if (error) throw beast::system_error(error);
    on_progress(parser.get().body().size());
  }
  co_return true;
}

// A browser reads no response until it has sent the whole body, so a refused one is read too.
template <typename Stream>
awaitable<void> discard_input(Stream& stream) {
  constexpr std::size_t max_discarded = std::size_t{32} << 20U;
  std::string unwanted(read_bytes / 4, '\0');
  beast::get_lowest_layer(stream).expires_after(client_timeout);
  for (std::size_t count = 0; count < max_discarded;) {
    count += co_await stream.async_read_some(asio::buffer(unwanted), use_awaitable);
  }
}

template <typename Stream>
awaitable<void> write_text(Stream& stream, const std::string& text) {
  beast::get_lowest_layer(stream).expires_after(client_timeout);
  co_await asio::async_write(stream, asio::buffer(text), use_awaitable);
}

// A download that fails at once is answered with its error. One that fails later breaks the
// connection, so that the browser does not take a part for the whole.
template <typename Stream>
awaitable<void> respond(Stream& stream, Response response, bool head_only, bool keep_alive) {
  Download::Piece piece;
  if (response.download) piece = co_await next_piece(*response.download);
  if (piece.failure) response = failure_response(*piece.failure);

  http::response<http::string_body> message;
  message.result(response.status);
  message.set(http::field::content_type, response.type);
  for (const auto& [name, value] : response.headers) message.insert(name, value);
  for (const auto& [name, value] : safety_headers) {
    if (message.count(name) == 0) message.set(name, value);
  }
  message.keep_alive(keep_alive);
  if (response.download) {
    message.chunked(true);
  } else {
    message.content_length(response.body.size());
  }
  if (!head_only) message.body() = std::move(response.body);
  http::response_serializer<http::string_body> serializer(message);
  serializer.split(message.chunked());
  // The time limit is for each write, so a long body may take as long as it needs.
  while (!(message.chunked() ? serializer.is_header_done() : serializer.is_done())) {
    beast::get_lowest_layer(stream).expires_after(client_timeout);
    co_await http::async_write_some(stream, serializer, use_awaitable);
  }
  if (!message.chunked()) co_return;

  for (; !piece.bytes.empty(); piece = co_await next_piece(*response.download)) {
    const std::string chunk = beast::buffers_to_string(http::make_chunk(asio::buffer(piece.bytes)));
    co_await write_text(stream, chunk);
  }
  if (piece.failure) throw Error(*piece.failure);
  const std::string last = beast::buffers_to_string(http::make_chunk_last());
  co_await write_text(stream, last);
}

}  // namespace arbiter::web
