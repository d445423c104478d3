#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

#include <arbiter/v1/record.pb.h>

#include "quota/daily_allowance.hpp"

namespace arbiter {

// What visitors' games may take of the database's disk. A day's allowance is a small part of the
// room that is left, so a flood stops itself long before it stops anyone else. Nothing is counted
// for the operator, who is no caller.
class DiskShare {
 public:
  // With no `database` there is no limit.
  DiskShare(std::filesystem::path database, std::int64_t reserve_mb)
      : database_(std::move(database)), reserve_kb_(reserve_mb * 1024) {}

  // Throws Error::OverLimit if the caller may start no more games.
  void require_room(const std::optional<Caller>& caller);

  // For a game that has stopped.
  void charge(const std::optional<Caller>& caller, const v1::GameRecord& record);

 private:
  std::filesystem::path database_;
  std::int64_t reserve_kb_;
  DailyAllowance allowance_{"disk_kb", "KB of stored games"};
};

}  // namespace arbiter
