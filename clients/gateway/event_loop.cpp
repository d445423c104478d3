#include "gateway/event_loop.hpp"

#include <array>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "log/log.hpp"

namespace arbiter::gateway {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using TcpSocket = asio::basic_stream_socket<tcp, Executor>;

class AsioSocket final : public Socket {
 public:
  explicit AsioSocket(TcpSocket socket) : socket_(std::move(socket)) { tune(); }

  void connect(const std::vector<std::string>& addresses, std::uint16_t port,
               std::function<void(const std::string&)> done) override {
    std::vector<tcp::endpoint> endpoints;
    for (const std::string& text : addresses) {
      error_code malformed;
      const auto address = asio::ip::make_address(text, malformed);
      if (!malformed) endpoints.emplace_back(address, port);
    }
    asio::async_connect(socket_, endpoints,
                        [this, done = std::move(done)](error_code error, const tcp::endpoint&) {
                          tune();
                          done(error ? error.message() : "");
                        });
  }

  void read(std::function<void(std::string_view, State)> done) override {
    socket_.async_read_some(
        asio::buffer(input_), [this, done = std::move(done)](error_code error, std::size_t count) {
          if (!error) return done({input_.data(), count}, State::Open);
          done({}, error == asio::error::eof ? State::InputEnded : State::Broken);
        });
  }

  void write(std::string bytes, std::function<void(bool)> done) override {
    output_ = std::move(bytes);
    asio::async_write(socket_, asio::buffer(output_),
                      [done = std::move(done)](error_code error, std::size_t) { done(!error); });
  }

  void end_output() override { socket_.shutdown(tcp::socket::shutdown_send, ignored_); }
  void close() override { socket_.close(ignored_); }

 private:
  void tune() {
    // Telnet's Synch marks one byte of IAC DM as urgent. Without it the other would be text.
    socket_.set_option(asio::socket_base::out_of_band_inline(true), ignored_);
    socket_.set_option(tcp::no_delay(true), ignored_);
    socket_.set_option(asio::socket_base::keep_alive(true), ignored_);
    // Left alone, the kernel would hold megabytes for a client that never reads.
    constexpr int send_buffer_bytes = 32 * 1024;
    socket_.set_option(asio::socket_base::send_buffer_size(send_buffer_bytes), ignored_);
  }

  TcpSocket socket_;
  std::array<char, 2048> input_{};
  std::string output_;
  error_code ignored_;
};

class AsioTimer final : public Timer {
 public:
  AsioTimer(asio::io_context& context, std::function<void()> on_wake)
      : timer_(context), state_(std::make_shared<State>(State{std::move(on_wake)})) {}

  void wake_by(course::Instant deadline) override {
    if (deadline >= state_->armed) return;
    state_->armed = deadline;
    timer_.expires_at(deadline);
    timer_.async_wait([weak = std::weak_ptr(state_)](error_code cancelled) {
      const auto state = weak.lock();
      if (cancelled || !state) return;
      state->armed = course::never;
      state->on_wake();
    });
  }

 private:
  struct State {
    std::function<void()> on_wake;
    course::Instant armed = course::never;
  };

  asio::steady_timer timer_;
  std::shared_ptr<State> state_;
};

}  // namespace

struct EventLoop::Parts {
  asio::io_context context{1};
  asio::basic_socket_acceptor<tcp, Executor> acceptor{context};
  tcp::resolver resolver{context};
  OnAccept on_accept;
  std::unique_ptr<Timer> accept_again;
};

EventLoop::EventLoop() : parts_(std::make_unique<Parts>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  const auto work = asio::make_work_guard(parts_->context);
  parts_->context.run();
}

void EventLoop::stop() { parts_->context.stop(); }

void EventLoop::post(std::function<void()> task) { asio::post(parts_->context, std::move(task)); }

Endpoint EventLoop::listen(const Endpoint& endpoint, OnAccept on_accept) {
  auto& acceptor = parts_->acceptor;
  try {
    const auto found = parts_->resolver.resolve(endpoint.host, std::to_string(endpoint.port),
                                                tcp::resolver::passive);
    // Old clients know only IPv4, so that is what a name with both kinds of address gets.
    tcp::endpoint local = *found.begin();
    for (const auto& entry : found) {
      if (local.address().is_v6() && entry.endpoint().address().is_v4()) local = entry;
    }
    acceptor.open(local.protocol());
    acceptor.set_option(asio::socket_base::reuse_address(true));
    acceptor.bind(local);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw Error(Error::Failed, "cannot listen for telnet on " + printable(to_string(endpoint)) +
                                   ": " + error.code().message());
  }
  parts_->on_accept = std::move(on_accept);
  parts_->accept_again = make_timer([this] { accept(); });
  accept();
  const tcp::endpoint bound = acceptor.local_endpoint();
  return {bound.address().to_string(), bound.port()};
}

void EventLoop::stop_listening() {
  error_code ignored;
  parts_->acceptor.close(ignored);
}

void EventLoop::accept() {
  parts_->acceptor.async_accept([this](error_code error, TcpSocket socket) {
    if (!parts_->acceptor.is_open()) return;
    // Most likely out of descriptors, which trying again at once would not cure.
    constexpr std::chrono::milliseconds retry_delay(100);
    if (error) {
      log_warning("cannot accept a telnet connection: {}", error.message());
      return parts_->accept_again->wake_by(course::Clock::now() + retry_delay);
    }
    const std::string address = socket.remote_endpoint(error).address().to_string();
    if (!error) parts_->on_accept(std::make_unique<AsioSocket>(std::move(socket)), address);
    accept();
  });
}

std::unique_ptr<Socket> EventLoop::make_socket() {
  return std::make_unique<AsioSocket>(TcpSocket(parts_->context));
}

std::unique_ptr<Timer> EventLoop::make_timer(std::function<void()> on_wake) {
  return std::make_unique<AsioTimer>(parts_->context, std::move(on_wake));
}

void EventLoop::look_up(const std::string& host,
                        std::function<void(std::vector<std::string>)> done) {
  // Names are looked up one at a time, and an address need not wait for them.
  error_code is_name;
  asio::ip::make_address(host, is_name);
  if (!is_name) return post([host, done = std::move(done)] { done({host}); });
  parts_->resolver.async_resolve(
      host, "", tcp::resolver::flags{},
      [done = std::move(done)](error_code, const tcp::resolver::results_type& found) {
        std::vector<std::string> addresses;
        for (const auto& entry : found) addresses.push_back(entry.endpoint().address().to_string());
        done(std::move(addresses));
      });
}

}  // namespace arbiter::gateway
