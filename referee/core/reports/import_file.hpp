// The gradebook in the form that a course system imports.
#pragma once

#include <string>

#include <arbiter/v1/tournament_service.pb.h>

namespace arbiter::reports {

// A row for each student, in the order of the roster, whose format must be a course system's. The
// grade is the rubric's or else the score, scaled to the assignment's points if the roster has
// them. Where there is no grade, what the roster had is kept, and the note says why.
std::string import_file(const v1::Tournament& tournament);

// That file or, without a course system's roster, the gradebook for a spreadsheet.
std::string course_gradebook(const v1::Tournament& tournament);

// In quotes where CSV needs them. It gets an apostrophe only if a spreadsheet would run it, since a
// course system would take that for part of an id.
std::string id_cell(const std::string& text);

}  // namespace arbiter::reports
