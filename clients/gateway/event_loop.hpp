// Sockets and timers on one thread. Only the .cpp sees Boost.Asio, which is slow to compile.
// No handler is ever called from within the function that it was given to.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/endpoint.hpp"
#include "course/time.hpp"

namespace arbiter::gateway {

// With TCP_NODELAY. One read and one write may be under way at a time, and the socket must outlive
// them: `close` ends both.
class Socket {
 public:
  enum class State : std::uint8_t { Open, InputEnded, Broken };

  Socket() = default;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  virtual ~Socket() = default;

  // Tries each address in turn, and gives an empty text or why the last one failed.
  virtual void connect(const std::vector<std::string>& addresses, std::uint16_t port,
                       std::function<void(const std::string& problem)> done) = 0;
  virtual void read(std::function<void(std::string_view bytes, State state)> done) = 0;
  virtual void write(std::string bytes, std::function<void(bool sent)> done) = 0;
  virtual void end_output() = 0;
  virtual void close() = 0;
};

// Wakes its owner, sometimes earlier than was asked. Destroying it cancels it.
class Timer {
 public:
  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  virtual ~Timer() = default;

  virtual void wake_by(course::Instant deadline) = 0;
};

class EventLoop {
 public:
  using OnAccept = std::function<void(std::unique_ptr<Socket> socket, const std::string& address)>;

  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  // Until `stop`.
  void run();
  void stop();
  // The one function that another thread may call.
  void post(std::function<void()> task);

  // Returns the address and the port that it got, or throws.
  Endpoint listen(const Endpoint& endpoint, OnAccept on_accept);
  void stop_listening();

  std::unique_ptr<Socket> make_socket();
  std::unique_ptr<Timer> make_timer(std::function<void()> on_wake);
  // Gives no addresses if the name is unknown.
  void look_up(const std::string& host, std::function<void(std::vector<std::string>)> done);

 private:
  struct Parts;

  void accept();

  std::unique_ptr<Parts> parts_;
};

}  // namespace arbiter::gateway
