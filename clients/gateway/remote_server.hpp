#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "course/client.hpp"
#include "gateway/context.hpp"

namespace arbiter::gateway {

// Another course server, to which the gateway is an ordinary client. It keeps itself alive until
// it is closed.
class RemoteServer : public std::enable_shared_from_this<RemoteServer> {
 public:
  RemoteServer(Context& context, Endpoint endpoint, std::string difficulty);

  // Dials it if the allow-list lets us. `on_change` runs whenever anything may have changed.
  void dial(std::function<void()> on_change);
  // In the client's turn.
  void play(course::Square square);
  // Says goodbye and closes. `on_change` runs no more.
  void hang_up();

  // Null until it is connected.
  [[nodiscard]] const course::Client* client() const { return client_ ? &*client_ : nullptr; }
  // Why there is no connection, as a sentence. Empty if there is or may yet be one.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  // What to tell a user when the time for dialling has run out.
  [[nodiscard]] std::string timeout_message() const;
  [[nodiscard]] std::string title() const { return "The server at " + to_string(endpoint_); }

 private:
  void connect(std::vector<std::string> addresses);
  void read();
  void flush();
  void changed();
  [[nodiscard]] std::string not_allowed() const;

  Context& context_;
  Endpoint endpoint_;
  std::string difficulty_;
  std::function<void()> on_change_;
  std::unique_ptr<Socket> socket_;
  std::unique_ptr<Timer> timer_;
  std::optional<course::Client> client_;
  std::string problem_;
  bool allowed_ = false;
  bool writing_ = false;
  bool hung_up_ = false;
  course::Instant close_at_ = course::never;
};

}  // namespace arbiter::gateway
