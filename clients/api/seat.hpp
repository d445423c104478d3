// What every client that holds a seat needs: the seat's requests, and a way to tell when the game's
// stream has caught up with them. Neither does any I/O, so they suit a blocking client and an
// event loop alike.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <arbiter/text.hpp>
#include <arbiter/v1/game_service.pb.h>

namespace arbiter {

// Builds the requests of one seat in one game.
struct SeatRequests {
  std::int64_t game_id = 0;
  std::string token{};

  // Any request that has a game's id and a seat's token.
  template <typename Request>
  [[nodiscard]] Request make() const {
    Request request;
    request.set_game_id(game_id);
    request.set_seat_token(token);
    return request;
  }

  // `turn` is that of the view which the move answers, so that a late move is refused. The text
  // may be any bytes, although protobuf carries only UTF-8.
  [[nodiscard]] v1::MakeMoveRequest move(std::int64_t turn, std::string_view text) const {
    auto request = make<v1::MakeMoveRequest>();
    request.set_turn(turn);
    request.set_move(printable(text, "\t"));
    return request;
  }

  // For a program that can no longer play.
  [[nodiscard]] v1::ResignGameRequest forfeit(v1::Ending ending, const std::string& reason) const {
    auto request = make<v1::ResignGameRequest>();
    request.set_ending(ending);
    request.set_reason(reason);
    return request;
  }
};

// The response to a change and the view that shows it travel separately, and arrive in either
// order. Both carry the game's sequence number.
class SequenceTracker {
 public:
  void saw_response(std::int64_t sequence) { changed_ = sequence; }
  void saw_view(std::int64_t sequence) { viewed_ = sequence; }

  // The latest view shows every change that this client has made.
  [[nodiscard]] bool caught_up() const { return viewed_ >= changed_; }

 private:
  std::int64_t changed_ = 0;
  std::int64_t viewed_ = 0;
};

}  // namespace arbiter
