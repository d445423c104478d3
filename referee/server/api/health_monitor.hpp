#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <string>

#include "live/referee.hpp"
#include "threads/periodic_task.hpp"

namespace arbiter {

// Looks twice a second whether the referee could take a new game, and logs each change. A referee
// that is only crowded is healthy, since it makes room.
class HealthMonitor {
 public:
  using OnChange = std::function<void(bool healthy)>;

  HealthMonitor(Referee& referee, std::filesystem::path database, OnChange on_change);

  // What is wrong, in words that anyone may see. Empty if nothing is.
  [[nodiscard]] std::string trouble() const;

  // For good.
  void set_stopping();

 private:
  [[nodiscard]] std::optional<Error> diagnose() const;
  void check();

  Referee& referee_;
  std::filesystem::path database_;
  OnChange on_change_;
  mutable std::mutex mutex_;
  std::string trouble_;
  bool stopping_ = false;
  PeriodicTask checks_{std::chrono::milliseconds(500), [this] { check(); }};
};

}  // namespace arbiter
