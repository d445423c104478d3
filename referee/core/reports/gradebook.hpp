#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::reports {

// CSV for a spreadsheet, with a row for every entry, whether or not it could play. With a roster,
// it has a row for every student instead.
std::string gradebook(const v1::Tournament& tournament);

// In quotes, and after an apostrophe if a spreadsheet would take it for a formula, a date or a
// number that it writes in another way.
std::string text_cell(const std::string& text);

}  // namespace arbiter::reports
