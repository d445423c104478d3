// What a game's status and ending amount to.
#pragma once

#include <arbiter/v1/record.pb.h>

namespace arbiter {

// Whether a referee is running the game: it is neither over nor suspended.
inline bool is_live(v1::Status status) {
  return status == v1::STATUS_WAITING || status == v1::STATUS_PLAYING;
}

// Whether a game that ended so counts for its players. An aborted or void one does not.
inline bool is_decided(v1::Ending ending) {
  return ending != v1::ENDING_ABORTED && ending != v1::ENDING_VOID;
}

inline bool is_decided(const v1::GameRecord& record) {
  return record.status() == v1::STATUS_OVER && is_decided(record.result().ending());
}

}  // namespace arbiter
