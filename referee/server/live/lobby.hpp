#pragma once

#include <map>
#include <mutex>
#include <string>

#include <arbiter/v1/game_service.pb.h>
#include <arbiter/v1/record_service.pb.h>

#include "live/live_game.hpp"
#include "live/queues.hpp"
#include "live/referee.hpp"
#include "live/rematches.hpp"

namespace arbiter {

// The ways of getting a seat: a new game, an invitation, a queue, or a game that goes on. Each
// blocks until the seat is stored.
class Lobby {
 public:
  explicit Lobby(Referee& referee) : referee_(referee), rematches_(referee) {}

  v1::CreateGameResponse create(const v1::CreateGameRequest& request, const Principal& principal);
  v1::Ticket join(std::int64_t game_id, Newcomer newcomer);
  v1::JoinQueueResponse join_queue(const v1::JoinQueueRequest& request, const Principal& principal);
  v1::ResumeGameResponse resume(const v1::ResumeGameRequest& request, const Principal& principal);
  v1::RestoreGameResponse restore(v1::GameRecord record, const Principal& principal);
  Rematches& rematches() { return rematches_; }

 private:
  v1::CreateGameResponse open(const v1::CreateGameRequest& request, const Principal& principal,
                              bool queued);

  Referee& referee_;
  Rematches rematches_;
  Queues queues_{referee_.games()};
  std::mutex resume_mutex_;
};

}  // namespace arbiter
