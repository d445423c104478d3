#include "game/interruption.hpp"

#include <algorithm>

#include <arbiter/text.hpp>

namespace arbiter {

bool has_callers(const v1::GameRecord& record) {
  return std::ranges::any_of(record.seats(),
                             [](const auto& seat) { return seat.kind() != v1::SEAT_KIND_HOSTED; });
}

void call_off(v1::GameRecord& record, v1::Ending ending, const std::string& reason) {
  record.set_status(v1::STATUS_OVER);
  record.clear_undone();
  record.clear_result();
  record.mutable_result()->set_ending(ending);
  record.mutable_result()->set_reason(printable(reason));
}

void interrupt(v1::GameRecord& record, const std::string& reason) {
  if (record.status() == v1::STATUS_WAITING && record.started_ms() == 0) {
    call_off(record, v1::ENDING_ABORTED, reason);
  } else if (has_callers(record)) {
    record.set_status(v1::STATUS_SUSPENDED);
  } else {
    call_off(record, v1::ENDING_VOID, reason);
  }
}

}  // namespace arbiter
