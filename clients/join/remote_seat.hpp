#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/v1/game_service.pb.h>

#include "api/connection.hpp"
#include "api/seat.hpp"
#include "api/stream_queue.hpp"
#include "play/seat_agent.hpp"

namespace arbiter {

// A player on this machine, in a seat at another referee, for one game. The turn loop runs at that
// referee; this passes its questions to the player, and the answers back.
class RemoteSeat {
 public:
  RemoteSeat(Connection connection, const Rules& rules, PlayerHandle player, std::int64_t game_id,
             const v1::Ticket& ticket, std::stop_token stop);

  // Returns the last view, once the game is over. It waits up to a minute for a referee that has
  // gone away. After a stop it leaves the game and throws Error::Cancelled. `stop_waiting` does the
  // same, but only to a game that has not begun.
  v1::GameView play(const std::stop_token& stop_waiting);

  // Lets the player go, and returns what it printed, and where it was if it faulted.
  std::string finish();

 private:
  using Updates = StreamQueue<v1::WatchGameResponse>;

  void follow(const std::stop_token& stop_waiting);
  void keep(v1::GameView view);
  void answer_view(Updates& updates);
  void send(const Answer& answer, std::int64_t turn, Updates& updates) const;

  Connection connection_;
  const Rules* rules_;
  PlayerHandle player_;
  SeatRequests requests_;
  Seat seat_;
  std::stop_token stop_;
  std::optional<SeatAgent> agent_;  // from the first view on
  std::optional<std::int64_t> answered_turn_;
  v1::GameView view_;
  std::string backtrace_;
  std::vector<std::string> history_;
  Instant last_contact_ = now();
};

}  // namespace arbiter
