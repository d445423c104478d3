#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <arbiter/v1/tournament_service.pb.h>

#include "files/draft_file.hpp"

namespace arbiter::reports {

// One page that needs no other file: standings, a rating chart, a cross table and every game. The
// games go to the file as they come, in compressed blocks that the page opens when asked.
class HtmlReport {
 public:
  // Throws at once if the file cannot be written.
  explicit HtmlReport(const std::filesystem::path& path);

  void add(const v1::GameRecord& record);
  void commit(v1::Tournament tournament);

 private:
  int name_number(const v1::GameRecord& record, int seat);
  void write_block();

  DraftFile file_;
  std::string block_;
  int blocks_ = 0;
  std::map<std::string, int> numbers_;
  std::vector<std::string> names_;
  std::vector<std::string> games_;  // as JSON
};

}  // namespace arbiter::reports
