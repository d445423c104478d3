// How commands show what players reported with their moves.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <arbiter/v1/match_service.pb.h>

namespace arbiter::cli {

// A whole number in full, and any other to about three digits.
std::string figure_text(double value);

// "+2.5", "-12" or "0".
std::string score_text(double score);

// Empty for 0, which is a time that is not known.
std::string milliseconds_text(std::int64_t microseconds);

// The columns of a table of moves, and one move's cells in them.
std::vector<std::string> report_headings();
std::vector<std::string> report_cells(const v1::MoveReport& report);

// A table with a column for each figure. Prints nothing if neither player reported any.
void print_report_means(const v1::MatchReport& report);

}  // namespace arbiter::cli
