#pragma once

#include <optional>
#include <string>
#include <vector>

#include <arbiter/rules.hpp>
#include <arbiter/v1/tune_service.pb.h>

#include "cli/progress.hpp"

namespace arbiter::cli {

// Shows a tuning run as it goes, and then its result.
class TuneViewer {
 public:
  // `player` is as the user wrote it. `match_flags` are the run's that a match must have too.
  TuneViewer(const Rules& rules, std::string player, std::vector<std::string> match_flags,
             bool json)
      : rules_(rules),
        player_(std::move(player)),
        match_flags_(std::move(match_flags)),
        json_(json) {}

  void take(const v1::TunePlayerResponse& response);

  // Does nothing if the run never began.
  void conclude();

 private:
  [[nodiscard]] std::string player_with(bool tuned_values) const;
  [[nodiscard]] std::string test_command() const;
  void print_text() const;
  void print_object() const;

  const Rules& rules_;
  std::string player_;
  std::vector<std::string> match_flags_;
  bool json_;
  std::optional<v1::TuneReport> report_;
  bool has_shown_forfeit_ = false;
  Progress progress_;
};

}  // namespace arbiter::cli
