#pragma once

#include <filesystem>
#include <memory>

#include <arbiter/duration.hpp>

#include "seats/roster.hpp"
#include "store/store.hpp"

namespace arbiter {

class Hall;
class Lobby;

struct Limits {
  int open_games = 4096;
  Duration seat_hold = std::chrono::minutes(1);  // for someone who dropped out of a game
  Duration open_seat = std::chrono::hours(1);    // for someone to take it
};

struct RefereeSettings {
  std::filesystem::path database;
  RosterSettings roster;
  Limits limits;
};

// All that the services share.
class Referee {
 public:
  explicit Referee(const RefereeSettings& settings);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;
  ~Referee();

  Store& store() { return store_; }
  Roster& roster() { return roster_; }
  Hall& hall() { return *hall_; }
  Lobby& lobby() { return *lobby_; }

 private:
  Store store_;
  Roster roster_;
  std::unique_ptr<Hall> hall_;
  std::unique_ptr<Lobby> lobby_;
};

}  // namespace arbiter
