// The seat tokens of games at a distant referee, kept in the client's ticket folder.
#pragma once

#include <cstdint>

#include <arbiter/v1/game_service.pb.h>

#include "terminal/play/seating.hpp"

namespace arbiter::play {

using Tickets = google::protobuf::RepeatedPtrField<v1::Ticket>;

Seating keep_tickets(const Client& client, std::int64_t game_id, const Tickets& tickets);

// Without tokens if none were kept.
Seating kept_tickets(const Client& client, std::int64_t game_id);

void forget_tickets(const Client& client, std::int64_t game_id);

}  // namespace arbiter::play
