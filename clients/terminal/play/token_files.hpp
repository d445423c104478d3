// The seat tokens of games at a remote referee, kept in Context::token_folder.
#pragma once

#include <cstdint>

#include <arbiter/v1/game_service.pb.h>

#include "terminal/play/game_setup.hpp"

namespace arbiter::play {

LocalSeats save_tokens(const Context& context, std::int64_t game_id,
                       const google::protobuf::RepeatedPtrField<v1::Ticket>& tickets);

// Without tokens if none were kept.
LocalSeats load_tokens(const Context& context, std::int64_t game_id);

void delete_tokens(const Context& context, std::int64_t game_id);

}  // namespace arbiter::play
