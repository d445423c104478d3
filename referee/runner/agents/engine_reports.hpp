// What a GTP or NBoard engine says of its search, read as the report of its move.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include <arbiter/v1/record.pb.h>

namespace arbiter {

// GTP has no place for a report, so engines print remarks such as "depth: 8, nodes: 5120, score:
// +2.5, pv: F5 D6". This reads the last value after each such label, and any `@report` lines.
std::optional<v1::MoveReport> report_in_remarks(std::string_view lines);

// Collects the `search`, `book`, `nodestats` and `===` lines of one search.
class NBoardReport {
 public:
  void take_line(std::string_view line);

  // `view` is the position that was searched.
  [[nodiscard]] std::optional<v1::MoveReport> for_move(const std::string& move,
                                                       std::string_view view) const;

 private:
  struct Search {
    v1::MoveReport report;
    bool to_the_end = false;
  };

  std::map<std::string, Search> searches_;  // the latest for each first move
  v1::MoveReport totals_;
};

}  // namespace arbiter
