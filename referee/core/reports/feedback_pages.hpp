#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <boost/json/object.hpp>

#include <arbiter/v1/tournament_service.pb.h>

#include "reports/forfeit_examples.hpp"
#include "reports/replay_page.hpp"
#include "reports/report_folder.hpp"
#include "reports/time_use.hpp"

namespace arbiter::reports {

// Writes NAME.html for each entry that is no baseline, to hand to its author. A page is made from
// that entry's own row and games alone, and shows of an opponent only what the class report would.
class FeedbackPages {
 public:
  // Creates the folder. Throws if it cannot, or if this build lacks the web page.
  FeedbackPages(const RulesRegistry& registry, const std::filesystem::path& folder);

  // Call it with the finished tournament, before its games. A second call does nothing.
  void begin(const v1::Tournament& tournament);
  // `extra` is for a game that counts only for grades.
  void add(const v1::GameRecord& record, bool extra);
  void commit();

  [[nodiscard]] const std::filesystem::path& file_of(const std::string& entry) const {
    return pages_.at(entry).location;
  }

 private:
  struct Page {
    Page(const RulesRegistry& registry, const std::filesystem::path& path, const std::string& start)
        : location(path), file(registry, path, start) {}

    std::filesystem::path location;
    ReplayPage file;
    boost::json::object data;  // Feedback, in clients/web/page/src/report/feedback_data.ts
    boost::json::array extra_games;
    TimeUse time;
    int forfeits = 0;
  };

  boost::json::object& open_page(const std::string& entry, const v1::Authors& authors);

  const RulesRegistry& registry_;
  std::string template_;
  ReportFolder folder_;
  std::string title_;  // the tournament's name
  v1::MatchSettings public_settings_;
  std::map<std::string, Page> pages_;  // by the entries' names
  ForfeitExamples forfeits_;
};

// Writes pages that FeedbackPages made elsewhere, and keeps the folder in the same way.
class FeedbackCopies {
 public:
  explicit FeedbackCopies(const std::filesystem::path& folder);

  void add(const std::string& name, const std::string& page);
  void commit() const { folder_.remove_unclaimed(tournament_mark_); }

 private:
  ReportFolder folder_;
  std::string tournament_mark_;
};

}  // namespace arbiter::reports
