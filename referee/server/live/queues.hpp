#pragma once

#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include <arbiter/v1/game_service.pb.h>

namespace arbiter {

class GameManager;

// The open seats that wait in queues. A seat is offered before its game has been stored, so that
// two who arrive together are paired, and nobody waits for the disk while holding the lock.
class Queues {
 public:
  struct OpenSeat {
    std::string opener;     // callers with the same one are not paired, unless it is empty
    v1::TimeControl clock;  // as the opener asked for it
    std::shared_future<v1::CreateGameResponse> game;  // empty if it could not be opened
    int index = 0;                                    // among the game's invitations
  };

  explicit Queues(const GameManager& games) : games_(games) {}

  // Takes the oldest seat that suits `own.opener`. With none, offers `count` seats like `own`.
  std::optional<OpenSeat> take_or_offer(const std::string& queue, OpenSeat own, int count);

 private:
  const GameManager& games_;
  std::mutex mutex_;
  std::multimap<std::string, OpenSeat> seats_;  // oldest first within a queue
};

}  // namespace arbiter
