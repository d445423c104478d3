// Has the referee's analyst judge stored games, and keeps its answers on this machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include <arbiter/v1/analysis_service.pb.h>
#include <arbiter/v1/record.pb.h>

#include "api/connection.hpp"

namespace arbiter::cli {

// One seat's chosen moves of one game, each with the scores of all that it could have played.
struct SeatReview {
  std::vector<v1::ReviewGameResponse> turns;
  bool was_cached = false;
};

// Any thread may use it.
class Reviewer {
 public:
  explicit Reviewer(Connection connection, std::stop_token stop = {});

  [[nodiscard]] v1::GameRecord record(std::int64_t id) const;

  // Both throw Error::Refused for a game that the analyst cannot judge.
  const v1::GetAnalystResponse& analyst(const v1::GameRecord& record);
  SeatReview review(const v1::GameRecord& record, int seat);

 private:
  void keep(const std::string& key, const std::vector<v1::ReviewGameResponse>& turns);

  Connection connection_;
  std::stop_token stop_;
  std::filesystem::path cache_;  // empty if there is no place for one
  std::mutex mutex_;
  std::map<std::string, v1::GetAnalystResponse> analysts_;  // by game and options
  std::once_flag warned_;
};

}  // namespace arbiter::cli
