// What --json prints for matches, tournaments and comparisons. Protobuf's own mapping will not do:
// it has no nulls, and it writes large integers as strings.
#pragma once

#include <string>

#include <boost/json/value.hpp>

#include <arbiter/v1/match_service.pb.h>
#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::reports {

template <typename Value>
boost::json::value or_null(bool present, const Value& value) {
  return present ? boost::json::value(value) : boost::json::value();
}

boost::json::object json_of(const v1::Comparison& comparison);
boost::json::object json_of(const v1::GradedScore& score);
boost::json::object json_of(const v1::Grade& grade);
boost::json::object json_of(const v1::MatchReport& report);
boost::json::object json_of(const v1::Tournament& tournament);
boost::json::object json_of(const v1::PlanTournamentRequest& plan, const v1::Tournament& so_far);

// On one line, with numbers as people write them: boost::json::serialize writes 0.5 as 5E-1.
std::string json_text(const boost::json::value& value);

}  // namespace arbiter::reports
