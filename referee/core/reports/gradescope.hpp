#pragma once

#include <string>

#include <boost/json/object.hpp>

#include <arbiter/v1/tournament_service.pb.h>

#include "games/registry.hpp"
#include "reports/forfeit_examples.hpp"
#include "reports/time_use.hpp"

namespace arbiter::reports {

// The results.json that Gradescope reads from an autograder, for a tournament in which one entry is
// graded. The student sees all of it.
class GradescopeResults {
 public:
  GradescopeResults(const RulesRegistry& registry, std::string entry)
      : registry_(registry), entry_(std::move(entry)) {}

  void add(const v1::GameRecord& record);

  // `remarks` are sentences for the student, each on a line. Throws if the entry has no grade.
  boost::json::object json(const v1::Tournament& tournament, const std::string& remarks);

 private:
  const RulesRegistry& registry_;
  std::string entry_;
  TimeUse time_;
  ForfeitExamples forfeits_;
};

}  // namespace arbiter::reports
