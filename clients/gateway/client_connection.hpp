#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "gateway/context.hpp"
#include "gateway/request_dispatcher.hpp"
#include "gateway/session.hpp"
#include "quota/quota.hpp"

namespace arbiter::gateway {

// One client's connection: its session, joined to a socket, a clock and the referee.
class ClientConnection : public std::enable_shared_from_this<ClientConnection> {
 public:
  ClientConnection(Context& context, std::unique_ptr<Socket> socket, std::string address);

  // `id` is this connection's alone. `on_gone` runs once, when the connection has closed.
  void start(const std::string& id, Quota::Handle place, std::function<void()> on_gone);
  void dismiss(std::string_view reason);

  // Closes at once, without waiting for the client to read why.
  void make_room();

 private:
  void pump();
  void carry_out_requests();
  void read();
  void write(Instant now);
  void finish();

  Context& context_;
  std::unique_ptr<Socket> socket_;
  std::string address_;
  Quota::Handle place_;
  std::unique_ptr<Timer> timer_;
  Session session_;
  std::optional<RequestDispatcher> dispatcher_;
  std::function<void()> on_gone_;  // empty once it has run

  bool reading_ = false;
  bool writing_ = false;
  bool input_ended_ = false;
  bool output_ended_ = false;
  Instant cut_off_at_ = never;  // for a client that does not read, or does not close
};

}  // namespace arbiter::gateway
