#include "api/grpc_listener.hpp"

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <arbiter/text.hpp>

#include "errors/catch_error.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"
#include "quota/descriptor_shares.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter {
namespace {

constexpr std::int64_t max_grpc_connections = 4096;
constexpr Duration time_for_a_call = std::chrono::milliseconds(500);
constexpr Duration sweep_interval = std::chrono::milliseconds(500);
constexpr Duration accept_pause = std::chrono::milliseconds(20);

// A socket that gRPC owns. It may close it at any time, and the number may then be another file's.
class LentSocket {
 public:
  explicit LentSocket(int descriptor) : descriptor_(descriptor), inode_(inode_of(descriptor)) {}

  [[nodiscard]] bool is_open() const { return inode_of(descriptor_) == inode_; }

  // Through a copy, which cannot become another file between the check and the shutdown.
  void hang_up() const {
    const Descriptor copy(::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0));
    if (copy && inode_of(copy.get()) == inode_) ::shutdown(copy.get(), SHUT_RDWR);
  }

  // So that accepting does not run ahead of gRPC's closing, and use up the descriptors.
  void await_close(Duration longest) const {
    for (const Instant end = now() + longest; is_open() && now() < end;) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

 private:
  static ino_t inode_of(int descriptor) {
    struct stat status{};
    return ::fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
  }

  int descriptor_;
  ino_t inode_;
};

Caller caller_from(std::string_view host, std::string_view port) {
  return Caller::at(host, canonical_address(host) + " " + std::string(port));
}

// The host and the port, as numbers.
std::pair<std::string, std::string> spelled(const sockaddr_storage& address) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  ::getnameinfo(reinterpret_cast<const sockaddr*>(&address), sizeof address, host.data(),
                host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  return {host.data(), port.data()};
}

// Accepted sockets inherit these options. Returns none, with errno set, if it cannot listen.
Descriptor listening_socket(const addrinfo& address, std::uint16_t port) {
  Descriptor made(::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  const auto set = [&](int level, int option, int value) {
    ::setsockopt(made.get(), level, option, &value, sizeof value);
  };
  if (!made) return made;
  set(SOL_SOCKET, SO_REUSEADDR, 1);
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 20'000);  // gives up a write that is stuck
  if (address.ai_family == AF_INET6) {
    set(IPPROTO_IPV6, IPV6_V6ONLY, 0);
    reinterpret_cast<sockaddr_in6*>(address.ai_addr)->sin6_port = htons(port);
  } else {
    reinterpret_cast<sockaddr_in*>(address.ai_addr)->sin_port = htons(port);
  }
  const bool listens = ::bind(made.get(), address.ai_addr, address.ai_addrlen) == 0 &&
                       ::listen(made.get(), SOMAXCONN) == 0;
  return listens ? std::move(made) : Descriptor();
}

// The host and the port of our end.
std::pair<std::string, std::string> near_end(int socket) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  ::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return spelled(address);
}

std::uint16_t port_of(const Descriptor& socket) {
  return parse_number<std::uint16_t>(near_end(socket.get()).second).value_or(0);
}

}  // namespace

// gRPC escapes the brackets around an IPv6 address.
std::string host_of_peer(const std::string& peer) {
  const std::size_t start = peer.find(':') + 1;
  const std::size_t end = peer.rfind(':');
  std::string_view host = std::string_view(peer).substr(start, end - start);
  if (host.starts_with("%5B")) host = host.substr(3, host.size() - 6);
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  return std::string(host);
}

Caller caller_of_peer(const std::string& peer) {
  if (!peer.starts_with("ipv")) return {.address = "this process"};
  return caller_from(host_of_peer(peer), peer.substr(peer.rfind(':') + 1));
}

struct GrpcListener::Peer {
  Peer(LentSocket lent, Quota::Handle first_hold) : socket(lent), hold(std::move(first_hold)) {}

  const LentSocket socket;
  std::mutex mutex;
  Quota::Handle hold;  // null for the operator
  bool is_new = true;
  int calls = 0;
};

GrpcListener::GrpcListener(const std::string& endpoint)
    : new_connections_({.name = "new_grpc_connections",
                        .what = "gRPC connections that have made no call",
                        .total = std::min(max_grpc_connections,
                                          DescriptorShares::of_this_process().new_connections)}),
      connections_(
          {.name = "grpc_connections",
           .what = "gRPC connections",
           .total = std::min(max_grpc_connections, DescriptorShares::of_this_process().connections),
           .per_address = max_grpc_connections / 2}) {
  const std::string failure = "cannot listen for gRPC on " + printable(endpoint);
  std::string host = endpoint.substr(0, endpoint.rfind(':'));
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  port_ = parse_number<std::uint16_t>(endpoint.substr(endpoint.rfind(':') + 1)).value_or(0);

  const auto listen_at = [&](const std::string& name) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int code = ::getaddrinfo(name.c_str(), nullptr, &hints, &found); code != 0) {
      throw Error(Error::Failed, failure + ": " + ::gai_strerror(code));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owned(found, ::freeaddrinfo);
    for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
      Descriptor listener = listening_socket(*address, port_);
      if (listener) port_ = port_of(listeners_.emplace_back(std::move(listener)));
    }
  };
  // As in gRPC's own listener, either wildcard takes both families, or IPv4 if there is no IPv6.
  const bool is_wildcard = host == "0.0.0.0" || host == "::";
  listen_at(is_wildcard ? "::" : host);
  if (is_wildcard && listeners_.empty()) listen_at("0.0.0.0");
  if (listeners_.empty()) throw system_failure(failure);
}

void GrpcListener::start(Adopt adopt) {
  thread_ = std::jthread(
      [this, adopt = std::move(adopt)](const std::stop_token& stop) { accept_all(stop, adopt); });
}

void GrpcListener::accept_all(const std::stop_token& stop, const Adopt& adopt) {
  std::vector<pollfd> watched;
  watched.reserve(listeners_.size());
  for (const Descriptor& listener : listeners_) watched.push_back({listener.get(), POLLIN, 0});
  const std::stop_callback wake(stop, [&] {
    for (const Descriptor& listener : listeners_) ::shutdown(listener.get(), SHUT_RDWR);
  });
  for (Instant swept = now(); !stop.stop_requested();) {
    ::poll(watched.data(), watched.size(), sweep_interval / std::chrono::milliseconds(1));
    for (std::size_t index = 0; index < watched.size() && !stop.stop_requested(); ++index) {
      if (watched[index].revents != 0) accept_one(listeners_[index], stop, adopt);
    }
    if (now() - swept < sweep_interval) continue;
    forget_closed();
    swept = now();
  }
}

void GrpcListener::accept_one(const Descriptor& listener, const std::stop_token& stop,
                              const Adopt& adopt) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  const int accepted = ::accept4(listener.get(), reinterpret_cast<sockaddr*>(&address), &size,
                                 SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (accepted < 0) {
    if (errno == EAGAIN || errno == ECONNABORTED || stop.stop_requested()) return;
    log_warning("{}", system_failure("cannot accept a gRPC connection").what());
    sleep_unless_stopped(5 * accept_pause, stop);
    return;
  }
  const auto [host, port] = spelled(address);
  const Caller caller = caller_from(host, port);
  const LentSocket socket(accepted);
  note_connection("gRPC", canonical_address(host));

  // One from this machine may be the operator's, so it keeps its place long enough to make a call,
  // while later ones wait in the kernel's queue. A flood from elsewhere must not hold up that
  // queue.
  const Duration grace = host == near_end(accepted).first ? time_for_a_call : Duration{};
  const auto drop = [socket] {  // only this thread runs it, so it may wait
    socket.hang_up();
    socket.await_close(time_for_a_call);
  };
  Quota::Handle hold;
  const auto take_place = [&] { hold = new_connections_.take(caller, drop, now() + grace); };
  while (catch_error(take_place) && sleep_unless_stopped(accept_pause, stop)) forget_closed();
  {
    const std::scoped_lock lock(mutex_);
    peers_[caller.connection] = std::make_shared<Peer>(socket, std::move(hold));
  }
  adopt(listener.get(), accepted);
}

// With no descriptor to spare, hanging up may have failed, so it is tried again.
void GrpcListener::forget_closed() {
  std::unique_lock lock(mutex_);
  const auto peers = peers_;
  lock.unlock();
  for (const auto& [name, peer] : peers) {
    if (!peer->socket.is_open()) {
      const std::scoped_lock erasing(mutex_);
      peers_.erase(name);
    } else if (const std::scoped_lock its(peer->mutex); peer->hold && peer->hold->is_dropped()) {
      peer->socket.hang_up();
    }
  }
}

std::shared_ptr<void> GrpcListener::begin_call(const Caller& caller, bool by_operator) {
  std::unique_lock lock(mutex_);
  const auto found = peers_.find(caller.connection);
  if (found == peers_.end()) return nullptr;
  const std::shared_ptr<Peer> peer = found->second;
  lock.unlock();

  const std::scoped_lock its(peer->mutex);
  if (by_operator) {
    peer->hold = nullptr;
  } else if (peer->is_new) {
    peer->hold = connections_.take(caller, [socket = peer->socket] { socket.hang_up(); });
  }
  peer->is_new = false;
  if (!peer->hold) return nullptr;
  ++peer->calls;
  peer->hold->set_idle_at(Instant::max());
  // A client whose idle connection is dropped makes a new one for its next call.
  return {peer.get(), [peer](void* /*same*/) {
            const std::scoped_lock ending(peer->mutex);
            if (--peer->calls == 0 && peer->hold) peer->hold->set_idle_at(now() + time_for_a_call);
          }};
}

}  // namespace arbiter
