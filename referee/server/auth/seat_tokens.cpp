#include "auth/seat_tokens.hpp"

#include <arbiter/error.hpp>

#include "crypto/digest.hpp"

namespace arbiter {
namespace {

Viewer find_key(const std::vector<std::string>& tokens, std::string_view shown) {
  for (Seat seat; seat.index < std::ssize(tokens); ++seat.index) {
    if (tokens_match(shown, tokens[seat.index])) return seat;
  }
  return std::nullopt;
}

}  // namespace

v1::Ticket SeatTokens::issue(Seat seat) {
  v1::Ticket ticket;
  ticket.set_seat(seat.index);
  ticket.set_seat_token(unguessable_token());
  hashes_[seat.index] = digest(ticket.seat_token());
  invitations_[seat.index].clear();
  return ticket;
}

v1::Invitation SeatTokens::invite(Seat seat) {
  v1::Invitation invitation;
  invitation.set_seat(seat.index);
  invitation.set_code(invitations_[seat.index] = unguessable_token());
  return invitation;
}

v1::Ticket SeatTokens::redeem(std::string_view code) {
  if (const Viewer seat = find_key(invitations_, code)) return issue(*seat);
  throw Error(Error::Denied, "that invitation is not for this game, or its seat has been taken");
}

Viewer SeatTokens::identify(std::string_view token) const {
  if (token.empty()) return spectator;
  if (const Viewer seat = find_key(hashes_, digest(token))) return seat;
  throw Error(Error::Denied, "that is not a seat token of this game");
}

}  // namespace arbiter
