#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <arbiter/seat.hpp>
#include <arbiter/v1/game_service.pb.h>

#include "store/games.hpp"

namespace arbiter {

// Who may act for each seat. Only a digest of each token is kept.
class SeatTokens {
 public:
  explicit SeatTokens(TokenHashes hashes)
      : hashes_(std::move(hashes)), invitations_(hashes_.size()) {}

  // Any earlier token of the seat no longer works.
  v1::Ticket issue(Seat seat);

  // Leaves the seat open for whoever has the code.
  v1::Invitation invite(Seat seat);

  // Throws Error::Denied unless the code is that of an open seat.
  v1::Ticket redeem(std::string_view code);

  // A spectator for an empty token. Throws Error::Denied for a wrong one.
  [[nodiscard]] Viewer identify(std::string_view token) const;

  [[nodiscard]] bool is_open(Seat seat) const { return !invitations_[seat.index].empty(); }
  [[nodiscard]] bool is_taken(Seat seat) const { return !hashes_[seat.index].empty(); }
  [[nodiscard]] const TokenHashes& hashes() const { return hashes_; }

 private:
  TokenHashes hashes_;
  std::vector<std::string> invitations_;
};

}  // namespace arbiter
