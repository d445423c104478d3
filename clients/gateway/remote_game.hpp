#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "gateway/context.hpp"
#include "gateway/held_seat.hpp"
#include "gateway/remote_server.hpp"

namespace arbiter::gateway {

// A game between our AI and another server's. The gateway holds the other server's seat at the
// referee, and carries each move across.
class RemoteGame : public std::enable_shared_from_this<RemoteGame> {
 public:
  RemoteGame(Context& context, AsyncReferee referee, HeldSeat::Watcher watcher);

  // Done once the first move has been played there, because only that fixes the colours.
  void dial(const Request& request, std::function<void(Reply)> done);
  void start(const Opponent& opponent, const Done& done);
  void leave(const std::function<void()>& done);

 private:
  void on_change();
  void finish_dialling();
  void see(Snapshot snapshot);
  void tell_server(const Snapshot& snapshot, const course::Client& client);
  void tell_referee(const Snapshot& snapshot, const course::Client& client);

  Context& context_;
  AsyncReferee referee_;
  HeldSeat::Watcher watcher_;
  std::shared_ptr<RemoteServer> server_;
  std::shared_ptr<HeldSeat> seat_;
  std::string server_name_;
  std::function<void(Reply)> on_dialled_;
  std::optional<Snapshot> latest_;
  bool telling_referee_ = false;

  std::unique_ptr<Timer> timer_;
  course::Instant deadline_ = course::never;  // for dialling, and later for sending the last moves
  std::shared_ptr<RemoteGame> keep_alive_;    // owns this object while it sends the last moves
};

}  // namespace arbiter::gateway
