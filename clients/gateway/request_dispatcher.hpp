#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gateway/context.hpp"
#include "gateway/held_seat.hpp"
#include "gateway/remote_game.hpp"
#include "gateway/session.hpp"

namespace arbiter::gateway {

// Carries out one session's requests.
class RequestDispatcher {
 public:
  // Runs the event against the session later, if there still is one.
  using Notify = std::function<void(std::function<void(Session&)> event)>;

  RequestDispatcher(Context& context, AsyncReferee referee, Notify notify)
      : context_(context), referee_(std::move(referee)), notify_(std::move(notify)) {}

  void carry_out(const Request& request);

 private:
  void play_ai(const Request& request);
  void get_standing(const Request& asked);
  void claim_name(const Request& asked);
  void leave(Leaving leaving);
  [[nodiscard]] HeldSeat::Watcher watcher() const;
  [[nodiscard]] std::function<void(Reply)> replier() const;
  [[nodiscard]] Done done() const;

  Context& context_;
  AsyncReferee referee_;
  Notify notify_;
  std::shared_ptr<HeldSeat> seat_;
  std::shared_ptr<RemoteGame> remote_game_;
};

inline constexpr std::string_view referee_gone =
    "The referee has gone away, so there can be no game. Please try again later.";

}  // namespace arbiter::gateway
