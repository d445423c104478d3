#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <boost/json/array.hpp>

#include <arbiter/v1/match_service.pb.h>

#include "files/draft_file.hpp"
#include "games/registry.hpp"

namespace arbiter::reports {

// The start of a page, with its script and styles, which are in clients/web/page/src/report.
// `name` is "report" or "feedback". Throws, naming `flag`, if this build lacks the web page.
std::string page_template(const std::string& name, const std::string& flag);

// One HTML file that needs no other, and replays games. They go to the file as they come, in
// compressed blocks that the page opens when asked. Of each game it holds only what is public.
class ReplayPage {
 public:
  // Throws at once if the file cannot be written.
  ReplayPage(const RulesRegistry& registry, const std::filesystem::path& path,
             std::string_view start);

  void add(const v1::GameRecord& record);
  // The page's script finds `data`, which is JSON, by `id`. The settings must have been made
  // public.
  void commit(const std::string& id, const std::string& data, const v1::MatchSettings& settings);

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
