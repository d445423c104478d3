#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <arbiter/v1/tournament_service.pb.h>

#include "games/registry.hpp"

namespace arbiter::reports {

// Writes NAME.txt for each entry, to hand to its author: why it could not play, or how often it
// forfeited, with the first few forfeits of each kind in full. It knows its own files by their
// first line: it deletes those of entries that have left the tournament, and never touches another
// file.
class FaultReports {
 public:
  // Creates the folder, or throws.
  FaultReports(const RulesRegistry& registry, std::filesystem::path folder);

  void add(const v1::GameRecord& record);
  void commit(const v1::Tournament& tournament);

 private:
  void write(const std::string& name, const std::string& tournament, const std::string& text);

  const RulesRegistry& registry_;
  std::filesystem::path folder_;
  std::map<std::pair<std::string, v1::Ending>, int> counts_;
  std::map<std::string, std::string> examples_;
  std::set<std::string> stems_;  // of the files written, in lower case
  std::set<std::filesystem::path> written_;
};

}  // namespace arbiter::reports
