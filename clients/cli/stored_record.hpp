#pragma once

#include <cstdint>

#include <arbiter/v1/record_service.pb.h>

#include "api/connection.hpp"

namespace arbiter::cli {

// As much of it as the caller may see.
inline v1::GameRecord stored_record(const Connection& referee, std::int64_t id) {
  v1::GetRecordRequest request;
  request.set_game_id(id);
  return referee.call<v1::GetRecordResponse>(request).record();
}

}  // namespace arbiter::cli
