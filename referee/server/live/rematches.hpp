#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include <arbiter/v1/game_service.pb.h>

#include "live/referee.hpp"

namespace arbiter {

// Offers of another game, between the two people of one that is over. An offer is a game with an
// open seat, whose invitation is kept here for the other person. Any thread may use it.
class Rematches {
 public:
  explicit Rematches(Referee& referee) : referee_(referee) {}

  // Makes an offer, or accepts or declines the other seat's. Blocks until that is stored.
  v1::RematchResponse answer(const v1::RematchRequest& request, const Principal& principal);

  v1::GetRematchResponse offer_after(std::int64_t game_id);

 private:
  struct Offer {
    std::int64_t game_id = 0;
    std::string invitation;
    std::map<Seat, v1::Ticket> tickets;  // by the seats of the finished game that have agreed
  };

  Offer make_offer(const v1::RematchRequest& request, const v1::GameRecord& finished, Seat seat,
                   const Principal& principal);
  void decline(const Offer& offer, const std::string& name);

  Referee& referee_;
  std::mutex mutex_;
  std::map<std::int64_t, Offer> offers_;  // by the finished game, while the new one is running
};

}  // namespace arbiter
