#pragma once

#include <functional>
#include <span>

#include <poll.h>

#include "api/endpoint.hpp"
#include "course/client.hpp"

namespace arbiter::course {

// Waits until a descriptor is ready, which its `revents` then shows, or until the deadline.
using Poll = std::function<void(std::span<pollfd> descriptors, Instant deadline)>;

void plain_poll(std::span<pollfd> descriptors, Instant deadline);

// A Client on a socket, for a caller that has a thread to wait on.
class SocketClient {
 public:
  // Connects, or throws Error::Unavailable. If this machine is short of descriptors or of memory,
  // the error is Error::Failed.
  SocketClient(const Endpoint& server, GameRequest request, Instant deadline,
               const Poll& poll = plain_poll);
  SocketClient(const SocketClient&) = delete;
  SocketClient& operator=(const SocketClient&) = delete;
  // Says goodbye if the server is still there.
  ~SocketClient();

  Client& client() { return client_; }
  [[nodiscard]] bool is_open() const { return open_; }

  // Sends the client's output, waits for the server, the deadline or input on `other`, and gives
  // the client what came. Returns whether `other` is ready.
  bool exchange(Instant deadline, const Poll& poll = plain_poll, int other = -1);

  // Leaves out the goodbye, which a server would take for a resignation.
  void hang_up() { open_ = false; }

 private:
  void flush();

  int socket_;
  Client client_;
  bool open_ = true;
};

}  // namespace arbiter::course
