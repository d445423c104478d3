#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <arbiter/duration.hpp>
#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/profile_service.pb.h>

#include "api/seat.hpp"
#include "api/stream_queue.hpp"
#include "terminal/play/game_setup.hpp"

namespace arbiter::play {

// One game, as seen from this keyboard: by the seat to move if that is played here, and otherwise
// by the first seat that is.
class GameSession {
 public:
  GameSession(const Context& context, LocalSeats seats);

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const v1::GameType& type() const { return type_; }
  [[nodiscard]] const v1::GameView& view() const { return view_; }
  // Empty where two people share the keyboard.
  [[nodiscard]] const std::optional<v1::Profile>& profile() const { return profile_; }

  [[nodiscard]] bool shared() const { return seats_.tokens.size() > 1; }
  [[nodiscard]] bool over() const { return view_.status() == v1::STATUS_OVER; }
  // The view shows all that was done from here, and a seat played here is to move.
  [[nodiscard]] bool our_turn() const;
  [[nodiscard]] std::optional<Duration> time_left(int seat) const;
  [[nodiscard]] int backlog() const { return updates_.backlog(); }

  // The end of a round that the game has gone past, and the person has not. Null if there is none.
  [[nodiscard]] const v1::Pause* pause() const;
  void end_pause() { seen_moves_ = pause()->move_count(); }
  // That of the pause, if there is one.
  [[nodiscard]] const v1::Scene& scene() const;

  // Moves the view on by one update, if one comes in time. Throws if the game cannot go on.
  bool advance(std::chrono::milliseconds timeout = {});

  void move(const std::string& text);
  void undo();
  void redo();
  void resign();
  void discard();
  [[nodiscard]] std::string hint() const;
  [[nodiscard]] v1::GameRecord record() const;

  // Suspends the game unless it is over, and says how to come back to it.
  std::string leave();
  [[nodiscard]] std::string resume_command() const;

 private:
  [[nodiscard]] SeatRequests requests(int seat) const {
    return {seats_.game_id, seats_.tokens.at(seat)};
  }
  template <typename Response>
  void change(const Connection::Message& request) {
    sequence_.saw_response(context_.referee.call<Response>(request).sequence());
  }
  [[nodiscard]] bool is_change(const v1::GameView& view) const;
  void fetch_profile();

  const Context& context_;
  LocalSeats seats_;
  StreamQueue<v1::WatchGameResponse> updates_;
  v1::GameType type_;
  v1::GameView view_;
  std::optional<v1::Profile> profile_;
  std::chrono::steady_clock::time_point viewed_at_;
  SequenceTracker sequence_;
  int seen_moves_ = -1;  // the person has gone on from every pause up to here
};

}  // namespace arbiter::play
