#pragma once

#include <filesystem>

#include <arbiter/v1/tournament_service.pb.h>

#include "reports/replay_page.hpp"

namespace arbiter::reports {

// One page that needs no other file: standings, a rating chart, a cross table and every game. It is
// meant to be published, so it holds only public results.
class HtmlReport {
 public:
  // Throws at once if the file cannot be written, or this build lacks the web page.
  HtmlReport(const RulesRegistry& registry, const std::filesystem::path& path);

  void add(const v1::GameRecord& record) { page_.add(record); }
  void commit(v1::Tournament tournament);

 private:
  ReplayPage page_;
};

}  // namespace arbiter::reports
