#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "api/seat.hpp"
#include "gateway/async_referee.hpp"
#include "gateway/messages.hpp"
#include "gateway/translate.hpp"

namespace arbiter::gateway {

using Done = std::function<void(const std::optional<Error>& error)>;

// A seat that the gateway holds in one of the referee's games.
class HeldSeat : public std::enable_shared_from_this<HeldSeat> {
 public:
  struct Watcher {
    std::function<void(const Snapshot&)> on_change;
    std::function<void(const Error&)> on_lost;
  };

  HeldSeat(AsyncReferee referee, Watcher watcher)
      : referee_(std::move(referee)), watcher_(std::move(watcher)) {}

  // One of these two comes first.
  void create(const GameCreation& creation, const Done& done);
  void join_queue(const std::string& name, const std::string& name_key, const Done& done);

  // One at a time. Each is done once the watcher has seen its effect.
  void move(const std::string& move, const Done& done);
  void undo(const Done& done);
  void redo(const Done& done);
  // For a program that can no longer play.
  void forfeit(v1::Ending ending, const std::string& reason, const Done& done);

  // At any time. The watcher hears no more. With the operator's authority, if the gateway has it,
  // Leaving::Abort ends the game with no winner however far it has gone.
  void leave(Leaving leaving, const std::function<void()>& done,
             Authority authority = Authority::Anonymous);

 private:
  void seated(std::int64_t game_id, const std::string& token, const std::optional<Error>& error,
              const Done& done);
  void watch();
  void see_last_view();
  void see(const Update& update);

  template <typename Response>
  void change(const Connection::Message& request, const Done& done);
  template <typename Request, typename Response>
  void depart(const std::function<void()>& done);

  AsyncReferee referee_;
  Watcher watcher_;
  SeatRequests requests_;
  bool asking_for_seat_ = false;
  bool left_ = false;
  bool ended_ = false;
  std::function<void()> leave_once_seated_;
  std::stop_source watching_;

  std::int64_t turn_ = 0;
  SequenceTracker sequence_;
  Done on_caught_up_;
};

}  // namespace arbiter::gateway
