// The results of matches and tournaments, on standard output.
#pragma once

#include <string>

#include <arbiter/v1/match_service.pb.h>

namespace arbiter::cli {

void print_match(const v1::MatchReport& report, const std::string& forfeits);

}  // namespace arbiter::cli
