#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gateway/context.hpp"
#include "gateway/held_seat.hpp"
#include "gateway/relay.hpp"
#include "gateway/session.hpp"

namespace arbiter::gateway {

// Carries out one session's requests.
class Desk {
 public:
  // Runs the news against the session later, if there still is one.
  using Tell = std::function<void(std::function<void(Session&)> news)>;

  Desk(Context& context, Tell tell) : context_(context), tell_(std::move(tell)) {}

  void carry_out(const Request& request);

 private:
  void play_ai(const Request& request);
  void get_standing(const std::string& name);
  void leave(Leaving leaving);
  [[nodiscard]] HeldSeat::Watcher watcher() const;
  [[nodiscard]] std::function<void(Reply)> replier() const;
  [[nodiscard]] Done done() const;

  Context& context_;
  Tell tell_;
  std::shared_ptr<HeldSeat> seat_;
  std::shared_ptr<Relay> relay_;
};

inline constexpr std::string_view referee_gone =
    "The referee has gone away, so there can be no game. Please try again later.";

}  // namespace arbiter::gateway
