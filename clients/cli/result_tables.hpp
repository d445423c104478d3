// The results of matches and tournaments, on standard output.
#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::cli {

void print_match(const v1::MatchReport& report, const std::string& forfeits);

void print_tournament(const v1::Tournament& tournament);

void print_plan(const v1::Tournament& tournament);

}  // namespace arbiter::cli
