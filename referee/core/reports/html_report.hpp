#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <boost/json/array.hpp>

#include <arbiter/v1/tournament_service.pb.h>

#include "files/draft_file.hpp"
#include "games/registry.hpp"

namespace arbiter::reports {

// One page that needs no other file: standings, a rating chart, a cross table and every game. The
// games go to the file as they come, in compressed blocks that the page opens when asked. It is
// meant to be published, so it holds only public results. Its script is in clients/web/page.
class HtmlReport {
 public:
  // Throws at once if the file cannot be written, or this build lacks the web page.
  HtmlReport(const RulesRegistry& registry, const std::filesystem::path& path);

  void add(const v1::GameRecord& record);
  void commit(v1::Tournament tournament);

 private:
  int name_number(const v1::GameRecord& record, int seat);
  void write_block();

  const RulesRegistry& registry_;
  DraftFile file_;
  std::string block_;
  int blocks_ = 0;
  std::map<std::string, int> numbers_;
  boost::json::array names_;
  boost::json::array games_;
};

}  // namespace arbiter::reports
