#include "course/socket_client.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace arbiter::course {
namespace {

// Gives 0 or an error number.
int connect_socket(int socket, const addrinfo& address, Instant deadline, const Poll& poll) {
  if (::connect(socket, address.ai_addr, address.ai_addrlen) == 0) return 0;
  if (errno != EINPROGRESS) return errno;
  pollfd connecting{socket, POLLOUT, 0};
  while (connecting.revents == 0) {
    if (Clock::now() >= deadline) return ETIMEDOUT;
    poll({&connecting, 1}, deadline);
  }
  int error = 0;
  socklen_t size = sizeof error;
  return ::getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

int dial(const Endpoint& server, Instant deadline, const Poll& poll) {
  const std::string failed = "cannot connect to " + printable(to_string(server)) + ": ";
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int lookup =
      ::getaddrinfo(server.host.c_str(), std::to_string(server.port).c_str(), &hints, &found);
  if (lookup != 0) {
    const bool is_ours = lookup == EAI_SYSTEM || lookup == EAI_MEMORY;
    throw Error(is_ours ? Error::Failed : Error::Unavailable, failed + ::gai_strerror(lookup));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);
  int error = 0;
  for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
    int socket = ::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    std::unique_ptr<int, void (*)(const int*)> closer(&socket, [](const int* fd) { ::close(*fd); });
    error = socket < 0 ? errno : connect_socket(socket, *address, deadline, poll);
    if (error != 0) continue;
    const int on = 1;
    ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    ::setsockopt(socket, SOL_SOCKET, SO_OOBINLINE, &on, sizeof on);  // for telnet's Synch
    return *closer.release();
  }
  const bool is_ours = error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
  throw Error(is_ours ? Error::Failed : Error::Unavailable,
              failed + std::generic_category().message(error));
}

}  // namespace

void plain_poll(std::span<pollfd> descriptors, Instant deadline) {
  constexpr long a_minute = 60'000;
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  ::poll(descriptors.data(), descriptors.size(),
         static_cast<int>(std::clamp(left.count(), 0L, a_minute)));
}

SocketClient::SocketClient(const Endpoint& server, GameRequest request, Instant deadline,
                           const Poll& poll)
    : socket_(dial(server, deadline, poll)), client_(std::move(request), Clock::now()) {}

// A server that writes to a closed connection may die of it, so this gives it a moment to finish.
SocketClient::~SocketClient() {
  client_.leave(Clock::now());
  const Instant give_up = Clock::now() + std::chrono::seconds(2);
  while (open_ && !client_.has_left() && Clock::now() < give_up) exchange(give_up);
  const Instant deadline = Clock::now() + std::chrono::milliseconds(500);
  while (open_ && Clock::now() < deadline) exchange(deadline);
  ::close(socket_);
}

// A game's commands are a few hundred bytes, far less than a socket holds. If they do not fit, or
// the server has gone, the next read says so.
void SocketClient::flush() {
  const std::string output = client_.take_output();
  if (open_ && !output.empty()) ::send(socket_, output.data(), output.size(), MSG_NOSIGNAL);
}

bool SocketClient::exchange(Instant deadline, const Poll& poll, int other) {
  flush();
  std::array<pollfd, 2> descriptors{{{open_ ? socket_ : -1, POLLIN, 0}, {other, POLLIN, 0}}};
  poll(descriptors, std::min(deadline, client_.deadline()));
  if (descriptors[0].revents != 0) {
    std::array<char, 4096> bytes{};
    const ssize_t count = ::recv(socket_, bytes.data(), bytes.size(), 0);
    if (count > 0) {
      client_.receive({bytes.data(), static_cast<std::size_t>(count)}, Clock::now());
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      open_ = false;
      client_.connection_closed();
    }
  }
  client_.advance(Clock::now());
  flush();
  return descriptors[1].revents != 0;
}

}  // namespace arbiter::course
