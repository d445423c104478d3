#include "live/disk_share.hpp"

#include <arbiter/error.hpp>

namespace arbiter {

void DiskShare::require_room(const std::optional<Caller>& caller) {
  if (!caller) return;
  std::error_code unknown;
  const auto available = std::filesystem::space(database_, unknown).available;
  if (unknown) return;
  const std::int64_t room_kb = static_cast<std::int64_t>(available / 1024) - reserve_kb_;
  if (room_kb <= 0) {
    throw Error(Error::OverLimit, "the referee's disk is too full for new games (--keep-free)");
  }
  allowance_.require(*caller, {.per_address = room_kb / 16, .per_connection = room_kb / 64});
}

// Rounding up covers its indexes.
void DiskShare::charge(const std::optional<Caller>& caller, const v1::GameRecord& record) {
  if (!caller) return;
  allowance_.charge(*caller, static_cast<std::int64_t>(record.ByteSizeLong() / 1024) + 1);
}

}  // namespace arbiter
