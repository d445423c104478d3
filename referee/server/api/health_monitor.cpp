#include "api/health_monitor.hpp"

#include <utility>

#include <prometheus/gauge.h>
#include <sys/eventfd.h>

#include "auth/visibility.hpp"
#include "files/descriptor.hpp"
#include "live/game_manager.hpp"
#include "log/log.hpp"
#include "log/metrics.hpp"

namespace arbiter {
namespace {

// Less room than a few commits need.
constexpr std::uintmax_t full_disk_bytes = 1 << 20;

void publish_health(bool healthy) {
  gauge("arbiter_healthy", "1 if /healthz answers 200").Set(healthy ? 1 : 0);
}

}  // namespace

HealthMonitor::HealthMonitor(Referee& referee, std::filesystem::path database, OnChange on_change)
    : referee_(referee), database_(std::move(database)), on_change_(std::move(on_change)) {
  publish_health(true);
}

std::string HealthMonitor::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

void HealthMonitor::set_stopping() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  trouble_ = "the referee is shutting down";
  on_change_(false);
}

std::optional<Error> HealthMonitor::diagnose() const {
  if (!Descriptor(::eventfd(0, EFD_CLOEXEC))) {
    return Error(Error::OverLimit, "the referee can open no more files");
  }
  std::error_code unknown;
  const auto room = std::filesystem::space(database_, unknown).available;
  if (!unknown) {
    gauge("arbiter_disk_free_bytes", "Room on the database's disk").Set(static_cast<double>(room));
    if (room < full_disk_bytes) return Error(Error::Failed, "the database's disk is full");
  }
  // Nobody else may write again soon. This changes nothing, but must reach the disk.
  if (!referee_.store().last_commit_failed()) return std::nullopt;
  return catch_error([&] {
    referee_.store().write_and_wait([](Database& database) {
      database.run("UPDATE game_ids SET next = next + 1");
      database.run("UPDATE game_ids SET next = next - 1");
    });
  });
}

void HealthMonitor::check() {
  gauge("arbiter_games_running", "Games under way, those of matches and tournaments included")
      .Set(static_cast<double>(referee_.games().size()));
  gauge("arbiter_waiting_for_cores", "Moves, hints, reviews and games that wait for a core")
      .Set(referee_.cores().waiting());
  const std::optional<Error> found = diagnose();
  const std::string words = found ? redacted(*found, Principal::anonymous()).what() : "";

  const std::scoped_lock lock(mutex_);
  if (stopping_ || std::exchange(trouble_, words) == words) return;
  if (found) {
    log_error("the referee is not healthy: {}", found->what());
  } else {
    log_warning("the referee is healthy again");
  }
  publish_health(!found);
  on_change_(!found);
}

}  // namespace arbiter
