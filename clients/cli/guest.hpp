#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>

#include <arbiter/v1/game_service.pb.h>

#include "agents/player.hpp"
#include "api/connection.hpp"
#include "sandbox/stop_waiter.hpp"

namespace arbiter::cli {

// A player on this machine, in a seat at a distant referee, for one game.
class Guest {
 public:
  Guest(Connection connection, const Player& player, std::int64_t game_id, v1::Ticket ticket,
        const std::stop_token& stop);

  // Returns the last view, once the game is over. Outlasts a referee that is away for up to a
  // minute. After a stop it leaves the game and throws Error::Cancelled.
  v1::GameView play();

  [[nodiscard]] std::string take_log() { return agent_->take_log(); }

 private:
  void follow();
  void see(const v1::GameView& view);
  void send(const Answer& answer, std::int64_t turn);

  template <typename Request>
  Request about_seat() const {
    Request request;
    request.set_game_id(game_id_);
    request.set_seat_token(ticket_.seat_token());
    return request;
  }

  Connection connection_;
  std::unique_ptr<Agent> agent_;
  std::int64_t game_id_;
  v1::Ticket ticket_;
  std::stop_token stop_;
  StopWaiter waiter_;
  bool started_ = false;
  std::optional<Fault> start_fault_;
  std::optional<std::int64_t> answered_;  // the turn
  v1::GameView view_;
  Instant heard_ = now();
};

}  // namespace arbiter::cli
