#pragma once

#include <filesystem>
#include <string>

#include <arbiter/v1/tournament_service.pb.h>

#include "games/registry.hpp"
#include "reports/forfeit_examples.hpp"
#include "reports/report_folder.hpp"

namespace arbiter::reports {

// Writes NAME.txt for each entry, to hand to its author: why it could not play, or how often it
// forfeited, with the first few forfeits of each kind in full.
class FaultReports {
 public:
  // Creates the folder, or throws.
  FaultReports(const RulesRegistry& registry, const std::filesystem::path& folder);

  void add(const v1::GameRecord& record) { examples_.add(record); }
  void commit(const v1::Tournament& tournament);

 private:
  const RulesRegistry& registry_;
  ReportFolder folder_;
  ForfeitExamples examples_;
};

}  // namespace arbiter::reports
