#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::reports {

// Writes NAME.txt for each entry, to hand to its author: why it could not play, or how often it
// forfeited, with the first few forfeits of each kind in full.
class FaultReports {
 public:
  // Creates the folder, or throws.
  explicit FaultReports(std::filesystem::path folder);

  void add(const v1::GameRecord& record);
  void commit(const v1::Tournament& tournament);

 private:
  void write(const std::string& name, const std::string& text);

  std::filesystem::path folder_;
  std::map<std::pair<std::string, v1::Ending>, int> counts_;
  std::map<std::string, std::string> examples_;
  std::set<std::string> files_;
};

}  // namespace arbiter::reports
